#include "server/base/metrics.h"

static const int bounds_in_milliseconds[HISTOGRAM_BOUNDS] = {1,   2,   5,   10,   25,   50,
                                                             100, 250, 500, 1000, 5000, 30'000};

void histogram_add(Histogram *histogram, GTimeSpan time)
{
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS &&
           time > bounds_in_milliseconds[bucket] * G_TIME_SPAN_MILLISECOND)
        bucket++;
    histogram->counts[bucket]++;
    histogram->microseconds += time;
}

static void append_heading(GString *out, const char *name, const char *type, const char *help)
{
    g_string_append_printf(out, "# HELP etape_%s %s\n# TYPE etape_%s %s\n", name, help, name, type);
}

void metrics_append_gauge(GString *out, const char *name, const char *help, gint64 value)
{
    append_heading(out, name, "gauge", help);
    g_string_append_printf(out, "etape_%s %" G_GINT64_FORMAT "\n", name, value);
}

static void append_counter(GString *out, const char *name, const char *help,
                           unsigned long long value)
{
    append_heading(out, name, "counter", help);
    g_string_append_printf(out, "etape_%s %llu\n", name, value);
}

static void append_histogram(GString *out, const char *name, const char *help,
                             const Histogram *histogram)
{
    append_heading(out, name, "histogram", help);
    unsigned long long count = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        g_string_append_printf(out, "etape_%s_bucket{le=\"%g\"} %llu\n", name,
                               bounds_in_milliseconds[i] / 1e3, count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    g_string_append_printf(out, "etape_%s_bucket{le=\"+Inf\"} %llu\n", name, count);
    g_string_append_printf(out, "etape_%s_sum %.6f\netape_%s_count %llu\n", name,
                           (double)histogram->microseconds / G_USEC_PER_SEC, name, count);
}

void metrics_append(GString *out, const Metrics *metrics)
{
    append_histogram(out, "http_read_seconds", "Time to answer GET and HEAD.", &metrics->reads);
    append_histogram(out, "http_write_seconds", "Time to answer other methods.", &metrics->writes);
    append_histogram(out, "day_seconds", "Time to resolve a day that is due.", &metrics->days);
    append_heading(out, "http_answers_total", "counter", "Answers, by class of status.");
    for (int digit = 2; digit < STATUS_CLASSES; digit++)
        g_string_append_printf(out, "etape_http_answers_total{status=\"%dxx\"} %llu\n", digit,
                               (unsigned long long)metrics->answers[digit]);
    metrics_append_gauge(out, "http_connections", "Open connections.",
                         (gint64)metrics->connections);
    append_counter(out, "http_connections_dropped_total",
                   "Slow or idle connections closed to make room.", metrics->connections_dropped);
    append_counter(out, "mails_sent_total", "Mails that were taken.", metrics->mails_sent);
    append_counter(out, "mail_failures_total", "Attempts to send a mail that failed.",
                   metrics->mails_not_sent);
}
