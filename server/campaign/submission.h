/* A sheet on its way in: reading its header, and judging it from its seat's view. */
#pragma once

#include "rules/core/orders.h"
#include "server/campaign/visit.h"
#include "server/store/sheets.h"

enum { DAYS_AHEAD_MAX = 30 };

typedef struct {
    Arena *arena;
    const Sheet *sheet;
    SeatId seat;

    Roster *roster; /* once submission_open has been called */
} Submission;

void submission_clear(Submission *submission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submission, submission_clear)

/* Reads the header, and finds that it is for this campaign. `implied` is nullptr but for a reply.
 */
bool submission_read(const Visit *visit, GBytes *bytes, const Sheet *implied,
                     Submission *submission, GError **error);

/* The open day, while its orders are not closed, or one soon after it. */
bool submission_check_day(const Visit *visit, int day, GError **error);

/* Fetches the view that the seat has on the morning of the open day. */
bool submission_open(Visit *visit, Submission *submission, GError **error);

/* A sheet that was filed for the same seat and day, and its orders. nullptr for nullptr. */
const Sheet *submission_parse_filed(const Submission *submission, const FiledSheet *filed);
const Orders *submission_read_filed(const Submission *submission, const FiledSheet *filed);

/* The line errors, the orders that would stand, and for the open day, the forecast. */
json_t *submission_judge(const Submission *submission);

/* A whole sheet: its own lines, and then those in force for whatever they do not name. */
GBytes *submission_merge(const Submission *submission, const FiledSheet *standing, int revision);
