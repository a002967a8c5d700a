/* What a campaign's readers are shown of its days. */
#pragma once

#include "server/campaign/visit.h"

/* Whose eyes a caller has: a seat its side's; the GM, and everyone after the end, the truth. */
Audience reports_own_audience(const Visit *visit);

/* The audience of "gm", "public" or a side's id, if the caller may look through its eyes. */
bool reports_find_audience(const Visit *visit, const char *name, Audience *audience,
                           GError **error);

typedef enum { REPORT_PLAIN, REPORT_FOR_A_MAP } ReportUse;

json_t *reports_read(Visit *visit, int day, Audience audience, ReportUse use, GError **error);

/* Views of up to `count` days that end with `day`, oldest first. `records` gets their DayRecords.
 */
GPtrArray *reports_history(Visit *visit, int day, int count, Audience audience, GArray **records,
                           GError **error);
