/* A sheet on its way in: reading its header, and judging it from its seat's view. */
#pragma once

#include "rules/core/orders.h"
#include "server/campaign/visit.h"
#include "server/store/sheets.h"

typedef struct {
    Arena *arena;
    const Sheet *sheet;
    SeatId seat;
    bool has_address; /* so the receipt is mailed too */
    Roster *roster;   /* once submission_open has been called */
} Submission;

void submission_clear(Submission *submission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submission, submission_clear)

/* Reads the header, and finds that it is for this campaign. `implied` is NULL but for a reply. */
bool submission_read(const Visit *visit, GBytes *bytes, const Sheet *implied,
                     Submission *submission, GError **error);

bool submission_check_day(const Campaign *campaign, int day, GError **error);

/* Fetches the view that the seat has on the morning of the open day. */
bool submission_open(Visit *visit, Submission *submission, GError **error);

/* The orders of a sheet that was filed for the same seat and day. */
const Orders *submission_read_filed(const Submission *submission, const FiledSheet *filed);

/* The line errors, the forecast, and the orders that would stand. */
json_t *submission_judge(const Submission *submission);
