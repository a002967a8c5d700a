#include "server/campaign/monitor.h"

#include "server/store/backlog.h"

char *monitor_metrics(Service *service)
{
    GString *out = g_string_new(nullptr);
    metrics_append(out, &service->metrics);
    Backlog backlog = {};
    g_autoptr(Db) db = pool_take(service->pool, "/metrics", nullptr);
    bool up = db && store_read_backlog(db, service->clock(), &backlog, nullptr);
    metrics_append_gauge(out, "database_up", "Whether the database answers.", up);
    const struct {
        const char *name, *help;
        gint64 value;
    } gauges[] = {
        {"campaigns", "Campaigns that have not finished.", backlog.running},
        {"failed_days", "Campaigns that are held because their day failed.", backlog.held},
        {"overdue_days", "Days that are due and not yet resolved.", backlog.overdue},
        {"overdue_seconds", "How long the latest of them has been due.", backlog.overdue_seconds},
        {"outbox_depth", "Mails that wait to be sent.", backlog.queued},
        {"outbox_oldest_seconds", "How long the oldest has waited.", backlog.queued_seconds},
    };
    for (size_t i = 0; up && i < G_N_ELEMENTS(gauges); i++)
        metrics_append_gauge(out, gauges[i].name, gauges[i].help, gauges[i].value);
    return g_string_free(out, false);
}
