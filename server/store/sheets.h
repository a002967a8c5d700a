/* Order sheets as they were filed. The table is append-only. */
#pragma once

#include "server/store/seats.h"

#define ORIGIN_SIGNATURE "signature"
#define ORIGIN_REPLY "reply"
#define ORIGIN_CARETAKER "caretaker"

typedef struct {
    Tenure tenure;
    int day, revision;
    char *origin; /* how it was authenticated */
    GBytes *body, *signature;
    char *errors; /* JSON */
    char *receipt;
    Instant received_at;
    Instant written_at; /* the Date of the mail that brought it, or 0 */
} FiledSheet;

void filed_sheet_free(FiledSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FiledSheet, filed_sheet_free)

bool store_add_sheet(Db *db, const FiledSheet *sheet, GError **error);

/* The sheet that stands for a seat's day. `sheet` may be set to NULL. */
bool store_standing_sheet(Db *db, gint64 campaign, int day, SeatId seat, FiledSheet **sheet,
                          GError **error);

/* The sheet that stands for each seat that has one, in seat order. */
GPtrArray *store_standing_sheets(Db *db, gint64 campaign, int day, GError **error);

/* What decides whether one more sheet may be filed. */
typedef struct {
    bool key_is_held;
    int count, revision;    /* of this tenure's sheets for the day, and the highest */
    char *errors, *receipt; /* if these very bytes were filed before */
} Precedent;

void precedent_clear(Precedent *precedent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Precedent, precedent_clear)

bool store_find_precedent(Db *db, const FiledSheet *sheet, const PublicKey *signer,
                          Precedent *precedent, GError **error);

/* How many seats that people play have no sheet for the day. */
bool store_count_awaited(Db *db, gint64 campaign, int day, int *count, GError **error);
