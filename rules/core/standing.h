/* Writes a seat's standing orders as its sheet for the next day. */
#pragma once

#include "rules/core/orders.h"

/* Lines of a sheet or a text report are at most this wide, so that mail leaves them alone. */
enum { TEXT_COLUMNS = 72 };

/* A whole sheet. Sending it unchanged does the same as sending nothing. */
char *standing_sheet(const View *view, SeatId seat, const char *campaign);

/*
 * Appends the lines that are in force for a seat once `given` is filed, leaving out whatever
 * `newer` gives other orders to. Either may be nullptr.
 */
void standing_append_lines(GString *out, const View *view, SeatId seat, const Orders *given,
                           const Orders *newer);
