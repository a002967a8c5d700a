/* `etape serve`: starts each part of the daemon, waits for a signal, and stops them in reverse. */
#include "server/campaign/demo.h"
#include "server/cli/commands.h"
#include "server/cli/config.h"
#include "server/cli/data_folder.h"
#include "server/http/server.h"
#include "server/jobs/scheduler.h"
#include "server/store/cluster.h"

#include <signal.h>
#include <sys/resource.h>

#define DEFAULT_LISTEN "127.0.0.1:8080"

enum { REVIVE_SECONDS = 5 };

/* Every thread inherits the mask, so these signals reach only wait_for_stop. */
static sigset_t block_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signals;
}

static void allow_many_connections(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, 16384));
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static void wait_for_stop(const sigset_t *signals, Cluster *cluster)
{
    for (;;) {
        int received = sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = REVIVE_SECONDS});
        if (received > 0 && received != SIGCHLD)
            return;
        g_autoptr(GError) error = NULL;
        if (cluster && !cluster_revive(cluster, &error))
            g_warning("%s", error->message);
    }
}

static bool set_up_demo(Service *service, const DataFolder *folder, const char *operator_token,
                        GString *greeting, GError **error)
{
    g_auto(Demo) demo = {0};
    if (!demo_prepare(service, operator_token, &demo, error) ||
        !data_folder_write_secret(folder, "demo.token", demo.token.text, error))
        return false;
    const char *url = service->public_url;
    g_string_append_printf(
        greeting,
        "\nPlay a French army in the Jaén campaign. Caretakers have the other seats, and each\n"
        "day resolves as soon as your orders are in. This link works once:\n\n"
        "  %s/invite/%s\n\n"
        "Look through a finished campaign:\n\n"
        "  %s/c/" DEMO_FINISHED "\n\n"
        "Or play the same seat from a terminal:\n\n"
        "  export ETAPE_URL=%s ETAPE_CAMPAIGN=%s ETAPE_SEAT=" DEMO_SEAT "\n"
        "  export ETAPE_TOKEN=$(cat %s/demo.token)\n"
        "  client-examples/etape.sh report\n",
        url, demo.link.text, url, url, demo.slug, folder->path);
    return true;
}

bool command_serve(int argc, char **argv, GError **error)
{
    g_auto(Config) config = {0};
    if (!config_read(&config, argc, argv, error))
        return false;
    sigset_t signals = block_signals();
    allow_many_connections();

    g_autoptr(Templates) templates = templates_load(config.templates, error);
    if (!templates)
        return false;

    /* The port is taken first, while a low one is still allowed. */
    g_autoptr(GSocket) socket = http_listen(config.listen ? config.listen : DEFAULT_LISTEN, error);
    g_autoptr(DataFolder) folder =
        socket ? data_folder_open(config.data, config.user, error) : NULL;
    g_autofree char *operator_token =
        folder ? data_folder_token(folder, "admin.token", error) : NULL;
    if (!operator_token)
        return false;
    g_autoptr(Cluster) cluster = config.database ? NULL : cluster_start(folder->path, error);
    if (!config.database && !cluster)
        return false;

    g_autofree char *local_url = http_local_url(socket);
    g_autoptr(Service) service = service_open(cluster ? cluster_conninfo(cluster) : config.database,
                                              config.public_url ? config.public_url : local_url,
                                              operator_token, clock_system, error);
    g_autoptr(GString) greeting = g_string_new(NULL);
    g_string_printf(greeting,
                    "Étape is listening on %s\nThe operator's token is in %s/admin.token\n",
                    local_url, folder->path);
    if (!service)
        return false;
    service->templates = templates;
    if (config.demo && !set_up_demo(service, folder, operator_token, greeting, error))
        return false;
    G_GNUC_UNUSED g_autoptr(Scheduler) scheduler = scheduler_start(service);
    g_autoptr(HttpServer) http = http_start(service, socket, error);
    if (!http)
        return false;

    fputs(greeting->str, stdout);
    fflush(stdout);
    wait_for_stop(&signals, cluster);
    g_message("Stopping.");
    return true;
}
