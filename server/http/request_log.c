#include "server/http/request_log.h"

#include "server/base/lock.h"

#include <sodium.h>

enum { LINES_A_SECOND = 20, FIRST_REFUSAL = 400 };

/* Each kind of line has its own, so that a flood of refusals hides no failure. */
typedef struct {
    GMutex lock;
    gint64 second;
    int lines;
    int left_out;
} Ration;

RequestId request_id_new(void)
{
    static gsize started;
    static atomic_ullong next;
    if (g_once_init_enter(&started)) {
        next = (unsigned long long)randombytes_random() << 32;
        g_once_init_leave(&started, 1);
    }
    guint64 number = GUINT64_TO_BE(next++);
    RequestId id;
    sodium_bin2hex(id.text, sizeof id.text, (const uint8_t *)&number, sizeof number);
    return id;
}

/* Says in `left_out` how many lines were not written since the last that was. */
static bool draw_ration(Ration *ration, int *left_out)
{
    gint64 second = g_get_monotonic_time() / G_TIME_SPAN_SECOND;
    LOCK_FOR_SCOPE(&ration->lock);
    ration->lines = second == ration->second ? ration->lines + 1 : 1;
    ration->second = second;
    *left_out = ration->left_out;
    ration->left_out = ration->lines > LINES_A_SECOND ? *left_out + 1 : 0;
    return ration->lines <= LINES_A_SECOND;
}

void request_log(const Exchange *exchange, const HttpRoute *route, const GError *refusal,
                 GTimeSpan time)
{
    static Ration rations[STATUS_CLASSES];
    Metrics *metrics = &exchange->service->metrics;
    unsigned class = exchange->status / 100;
    bool reads = !route || g_str_equal(route->method, "GET");
    metrics->answers[class]++;
    histogram_add(reads ? &metrics->reads : &metrics->writes, time);

    int left_out = 0;
    if ((reads && exchange->status < FIRST_REFUSAL && time < G_TIME_SPAN_SECOND) ||
        !draw_ration(&rations[class], &left_out))
        return;
    g_autoptr(GString) line = g_string_new(nullptr);
    g_string_printf(line, "%s %s %u %.1f ms", route ? route->method : "-",
                    route ? route->pattern : "-", exchange->status,
                    (double)time / G_TIME_SPAN_MILLISECOND);
    if (exchange->campaign_found)
        g_string_append_printf(line, " in %s", exchange->arguments[0]);
    if (left_out > 0)
        g_string_append_printf(line, " (after %d more %uxx, not logged)", left_out, class);
    /* The words of a refusal are the client's business, and may quote what it sent. */
    if (refusal && problem_of(refusal) >= PROBLEM_INTERNAL)
        g_warning("%s: %s", line->str, refusal->message);
    else
        g_message("%s", line->str);
}
