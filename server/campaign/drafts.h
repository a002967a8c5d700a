/*
 * Work on a scenario that is not yet a campaign. Each request brings the whole of it, and nothing
 * is stored, so any daemon can answer and none of it touches the database.
 */
#pragma once

#include "server/base/text.h"

/* What anyone but the operator may ask for. */
enum { GUEST_BYTES_MAX = 256 * 1024, GUEST_SQUARES_MAX = 10'000, GUEST_PIECES_MAX = 1000 };
#define GUEST_LIMITS                                                                               \
    "Only the operator can work here on a scenario of more than 256 KB, 10,000 squares, 1,000 "    \
    "towns or 1,000 units."

typedef struct {
    GBytes *body; /* a scenario, or for draft_read_units a CSV file */
    bool guest;
    const char *file, *rules; /* what the body is called, and a CSV file's rule system */
    int played;               /* the games of a balance check so far */
} DraftRequest;

typedef json_t *(*DraftAction)(const DraftRequest *request, GError **error);

/* A guest's request takes its turn with those of all other guests. */
json_t *draft_run(DraftAction action, const DraftRequest *request, GError **error);

/* {"scenario", "rules"}: the file as clean JSON. It may have faults, if it has a map to draw. */
json_t *draft_open(const DraftRequest *request, GError **error);

/* {"faults", "warnings"}, as findings_json gives them. */
json_t *draft_check(const DraftRequest *request, GError **error);

/* The same, with what draft_map gives. */
json_t *draft_preview(const DraftRequest *request, GError **error);

/* {"units", "notes"}, or an error that lists the file's faults. */
json_t *draft_read_units(const DraftRequest *request, GError **error);

/* {"csv"}. */
json_t *draft_write_units(const DraftRequest *request, GError **error);

/* The next slice of the balance check, as balance_play gives it. */
json_t *draft_balance(const DraftRequest *request, GError **error);
