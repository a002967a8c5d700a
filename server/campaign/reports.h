/* A day's report for whoever is asking. */
#pragma once

#include "server/campaign/visit.h"

/* A seat gets its side's view and its own sheet; the GM, and everyone after the end, the truth. */
json_t *reports_read(Visit *visit, int day, GError **error);
