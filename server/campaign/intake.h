/* Order sheets coming in, whichever way they came. */
#pragma once

#include "server/campaign/visit.h"

/*
 * Files a signed sheet and answers with its receipt and forecast, once it is committed. The
 * signature alone says who sent it. `repeated` is set if these bytes were on file already.
 */
json_t *intake_submit(Visit *visit, GBytes *signed_sheet, bool *repeated, GError **error);

/* For a seat: judges an unsigned sheet as intake_submit would, and stores nothing. */
json_t *intake_check(Visit *visit, GBytes *sheet, GError **error);

/* For a seat: the sheet that stands for a day. */
json_t *intake_standing(Visit *visit, int day, GError **error);
