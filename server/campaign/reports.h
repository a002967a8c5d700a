/* What a campaign's readers are shown of its days. */
#pragma once

#include "server/campaign/visit.h"

/* Whose knowledge a report holds. With a seat, it also has that seat's sheets and letters. */
typedef struct {
    Audience audience;
    SeatId seat;
} Eyes;

#define PUBLIC_EYES ((Eyes){AUDIENCE_PUBLIC, NONE})

/* A seat has its own; a fogged GM, the public's; any other GM, and all after the end, the truth. */
Eyes reports_own_eyes(const Visit *visit);

/* The eyes of "gm", "public", a side or a seat, if the caller may look through them. nullptr is its
 * own. */
bool reports_find_eyes(const Visit *visit, const char *name, Eyes *eyes, GError **error);

enum {
    DAY_MORNING = -1, /* the latest report, as today's rulings have changed it */
    DAY_PREVIEW =
        -2, /* for the GM: the open day run with trial dice, or the held day with its own */
};

typedef enum { REPORT_PLAIN, REPORT_FOR_A_MAP } ReportUse;

json_t *reports_read(Visit *visit, int day, Eyes eyes, ReportUse use, GError **error);

typedef enum { FORM_JSON, FORM_TEXT, FORM_SVG } ReportForm;

/* The same as bytes. Those of a published day are kept for the next caller who may read them. */
GBytes *reports_render(Visit *visit, int day, Eyes eyes, ReportForm form, GError **error);

/* A list of the letters, notes and rulings that these eyes have had, from day `first` to `last`. */
json_t *reports_messages(const Visit *visit, Eyes eyes, int first, int last, GError **error);

/* Views of up to `count` days that end with `day`, oldest first. `records` gets their DayRecords.
 */
GPtrArray *reports_history(Visit *visit, int day, int count, Audience audience, GArray **records,
                           GError **error);

/* The gazette's issue for the day of a public view. */
json_t *reports_gazette(Visit *visit, const View *common, GError **error);
