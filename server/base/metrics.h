/* What one daemon counts, and how that is written for Prometheus. Any thread may count. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

enum { HISTOGRAM_BOUNDS = 12, STATUS_CLASSES = 6 };

typedef struct {
    atomic_ullong counts[HISTOGRAM_BOUNDS + 1];
    atomic_ullong microseconds;
} Histogram;

/* All zero is ready for use. */
typedef struct {
    Histogram reads, writes;               /* requests, from their last byte to their answer */
    Histogram days;                        /* deadlines and time-outs that the scheduler met */
    atomic_ullong answers[STATUS_CLASSES]; /* by the first digit of their status */
    atomic_ullong mails_sent, mails_not_sent;
    atomic_ullong connections, connections_dropped;
} Metrics;

void histogram_add(Histogram *histogram, GTimeSpan time);

/* Each appends to a text in Prometheus's format. `name` gets the prefix "etape_". */
void metrics_append(GString *out, const Metrics *metrics);
void metrics_append_gauge(GString *out, const char *name, const char *help, gint64 value);
