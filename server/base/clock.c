#include "server/base/clock.h"

#include "rules/core/words.h"

enum { MINUTES_AN_HOUR = 60, HOURS_A_DAY = 24 };

Instant clock_system(void)
{
    return g_get_real_time();
}

static GDateTime *date_time_of(Instant instant, const char *zone_name)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(instant / G_USEC_PER_SEC);
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(zone_name);
    return zone ? g_date_time_to_timezone(utc, zone) : g_steal_pointer(&utc);
}

static Instant instant_of(GDateTime *time)
{
    return g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time);
}

InstantText instant_text(Instant instant)
{
    InstantText out;
    struct tm parts;
    time_t seconds = instant / G_USEC_PER_SEC;
    strftime(out.text, sizeof out.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &parts));
    return out;
}

bool instant_parse(const char *text, Instant *instant)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, nullptr);
    if (!time || g_date_time_get_year(time) < 1971 || g_date_time_get_year(time) > 9000)
        return false;
    *instant = instant_of(time);
    return true;
}

char *instant_local_text(Instant instant, const char *zone_name)
{
    g_autoptr(GDateTime) time = date_time_of(instant, zone_name);
    return g_date_time_format(time, "%A %-d %B, %H:%M %Z");
}

int instant_weekday(Instant instant, const char *zone_name)
{
    g_autoptr(GDateTime) time = date_time_of(instant, zone_name);
    return g_date_time_get_day_of_week(time) - 1;
}

bool timezone_exists(const char *name)
{
    /* GLib would also take a file's path, or a POSIX rule whose sign is the reverse of ISO's. */
    if (!g_regex_match_simple("^(UTC|GMT|[A-Z][A-Za-z]+(/[A-Z][A-Za-z0-9_+-]*)+)$", name,
                              G_REGEX_DOLLAR_ENDONLY, 0))
        return false;
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(name);
    return zone;
}

bool time_of_day_parse(const char *text, int *minute)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    int hours = 0;
    int minutes = 0;
    if (g_strv_length(parts) != 2 || strlen(parts[1]) != 2 ||
        !words_read_number(parts[0], 0, HOURS_A_DAY - 1, &hours) ||
        !words_read_number(parts[1], 0, MINUTES_AN_HOUR - 1, &minutes))
        return false;
    *minute = hours * MINUTES_AN_HOUR + minutes;
    return true;
}

Instant deadline_after(Instant after, int minute, const char *zone_name)
{
    g_autoptr(GDateTime) local = date_time_of(after, zone_name);
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, g_date_time_get_day_of_month(local), g_date_time_get_month(local),
                   g_date_time_get_year(local));

    /* Each is built from its date and the wall time, so that a clock change shifts no later one. */
    for (;; g_date_add_days(&date, 1)) {
        g_autoptr(GDateTime) deadline = g_date_time_new(
            g_date_time_get_timezone(local), g_date_get_year(&date), g_date_get_month(&date),
            g_date_get_day(&date), minute / MINUTES_AN_HOUR, minute % MINUTES_AN_HOUR, 0);
        if (instant_of(deadline) > after)
            return instant_of(deadline);
    }
}
