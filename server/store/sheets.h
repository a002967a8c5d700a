/* Order sheets as they were filed. The table is append-only. */
#pragma once

#include "server/record/filed.h"
#include "server/store/campaigns.h"
#include "server/store/seats.h"

bool store_add_sheet(Db *db, const FiledSheet *sheet, GError **error);

/* Every sheet that was ever filed, in order. */
GPtrArray *store_list_sheets(Db *db, gint64 campaign, GError **error);

/* The sheet that stands for a seat's day. `sheet` may be set to nullptr. */
bool store_standing_sheet(Db *db, gint64 campaign, int day, SeatId seat, FiledSheet **sheet,
                          GError **error);

/* That sheet's "revision", "origin" and "errors", or JSON's null if there is none. */
json_t *store_describe_sheet(Db *db, gint64 campaign, int day, SeatId seat, GError **error);

/* The sheet that stands for each seat that has one, in seat order. */
GPtrArray *store_standing_sheets(Db *db, gint64 campaign, int day, GError **error);

/* What decides whether one more sheet may be filed. */
typedef struct {
    bool key_is_held;
    int count, revision;    /* of its player's own sheets for the day, and the highest */
    char *errors, *receipt; /* if these very bytes were filed before */
} Precedent;

void precedent_clear(Precedent *precedent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Precedent, precedent_clear)

bool store_find_precedent(Db *db, const FiledSheet *sheet, const PublicKey *signer,
                          Precedent *precedent, GError **error);

/* Whether the open day has what its campaign's `early` asks for, from every seat that is expected.
 */
bool store_all_are_in(Db *db, const Campaign *campaign, bool *all_in, GError **error);
