/* Time, and a campaign's daily deadline. Nothing here reads the clock but clock_system. */
#pragma once

#include "server/base/problem.h"

/* Microseconds since 1970. */
typedef gint64 Instant;

typedef Instant (*Clock)(void);
Instant clock_system(void);

/* RFC 3339 in UTC, to the second. */
typedef struct {
    char text[32];
} InstantText;
InstantText instant_text(Instant instant);

/* Reads RFC 3339, whose offset is not optional. */
bool instant_parse(const char *text, Instant *instant);

/* Such as "Sunday 3 January, 22:00 CET". */
char *instant_local_text(Instant instant, const char *zone_name);

/* Whether this is a name from the time zone database, such as Europe/Madrid. */
bool timezone_exists(const char *name);

/* Reads "22:00" as minutes after midnight. */
bool time_of_day_parse(const char *text, int *minute);

/* From 0 for Monday. */
int instant_weekday(Instant instant, const char *zone_name);

/* The first time after `after` that the clocks of the zone reach `minute`, once for each date. */
Instant deadline_after(Instant after, int minute, const char *zone_name);
