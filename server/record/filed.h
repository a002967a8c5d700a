/* An order sheet as it was filed, and as an archive holds it. */
#pragma once

#include "rules/core/scenario.h"
#include "server/base/clock.h"
#include "server/record/digest.h"

/* A seat, as of one epoch. For a GM, `seat` is NONE and `epoch` is their number. */
typedef struct {
    gint64 campaign;
    SeatId seat;
    int epoch;
} Tenure;

#define ORIGIN_SIGNATURE "signature"
#define ORIGIN_REPLY "reply"
#define ORIGIN_CARETAKER "caretaker"
#define ORIGIN_GM "gm"

typedef struct {
    Tenure tenure;
    int day, revision;
    char *origin; /* how it was authenticated */
    GBytes *body, *signature;
    bool ready;
    char *errors; /* JSON */
    char *receipt;
    Instant received_at;
    Instant written_at; /* the Date of the mail that brought it, or 0 */
    int record;         /* the one that covers it, or will */
    Digest digest;      /* of filed_sheet_archive */
    bool superseded;
} FiledSheet;

void filed_sheet_free(FiledSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FiledSheet, filed_sheet_free)

/* Whether its player sent it, and not the GM or the caretaker. */
bool filed_sheet_is_players(const FiledSheet *sheet);

/* Whether it still stands when `day` is opened again, perhaps by a rollback from a `later` one. */
bool filed_sheet_outlasts(const FiledSheet *sheet, int day, bool later);

json_t *filed_sheet_archive(const FiledSheet *sheet, const Scenario *scenario);

/* The reverse, but for `record`. nullptr if it is not of that form. */
FiledSheet *filed_sheet_restore(json_t *archived, const Scenario *scenario);
