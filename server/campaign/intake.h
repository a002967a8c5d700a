/* Order sheets coming in, whichever way they came. */
#pragma once

#include "rules/core/sheet.h"
#include "server/campaign/visit.h"
#include "server/store/inbox.h"

typedef enum {
    ARRIVAL_NEW,
    ARRIVAL_SAME_SHEET,   /* these bytes were on file, and the answer is their old receipt */
    ARRIVAL_SAME_MESSAGE, /* this very mail has been dealt with, and the answer is empty */
} Arrival;

/*
 * Files a signed sheet and answers with its receipt and forecast, once it is committed. The
 * signature alone says who sent it. `postmark` is nullptr unless it came by mail.
 */
json_t *intake_submit(Visit *visit, GBytes *signed_sheet, const Postmark *postmark,
                      Arrival *arrival, GError **error);

/* Order lines that came as a plain reply to a seat's mail. */
typedef struct {
    const char *text;    /* with its END, and any of the header */
    int day, mail_epoch; /* of the address that it was sent to */
    Postmark postmark;
    const char *note; /* for the receipt, or nullptr */
} Reply;

/* For a seat: files a sheet that is the one on file, changed by the reply. */
json_t *intake_amend(Visit *visit, const Reply *reply, Arrival *arrival, GError **error);

/* For a ruling, under the exclusive lock: files a seat's sheet, changed by these lines, as the
 * GM's. */
json_t *intake_enter(Visit *visit, SeatId seat, const char *lines, GError **error);

/* For a seat: judges an unsigned sheet as intake_submit would, and stores nothing. */
json_t *intake_check(Visit *visit, GBytes *sheet, GError **error);

/* For a seat: the sheet that stands for a day. */
json_t *intake_standing(Visit *visit, int day, GError **error);

/* For a seat: the order lines that are in force for the open day, with or without a sheet. */
char *intake_lines_in_force(Visit *visit, GError **error);
