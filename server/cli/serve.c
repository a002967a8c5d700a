/* `etape serve`: starts each part of the daemon, waits for a signal, and stops them in reverse. */
#include "server/campaign/demo.h"
#include "server/cli/commands.h"
#include "server/cli/config.h"
#include "server/cli/data_folder.h"
#include "server/http/server.h"
#include "server/jobs/postman.h"
#include "server/jobs/scheduler.h"
#include "server/store/cluster.h"

#include <signal.h>
#include <sys/resource.h>
#include <systemd/sd-daemon.h>

#define DEFAULT_MAIL_FROM "etape@localhost"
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
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    signal(SIGPIPE, SIG_IGN);
    return signals;
}

static void allow_many_connections(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, 16'384));
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static void wait_for_stop(const sigset_t *signals, Cluster *cluster)
{
    for (;;) {
        int received = sigtimedwait(signals, nullptr, &(struct timespec){.tv_sec = REVIVE_SECONDS});
        if (received > 0 && received != SIGCHLD)
            return;
        g_autoptr(GError) error = nullptr;
        if (cluster && !cluster_revive(cluster, &error))
            g_warning("%s", error->message);
    }
}

static bool set_up_demo(Service *service, const DataFolder *folder, const char *operator_token,
                        bool with_mail, GString *greeting, GError **error)
{
    g_auto(Demo) demo = {};
    if (!demo_prepare(service, operator_token, with_mail, &demo, error) ||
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
        "Or play the same seat from a terminal, in the source folder or " ETAPE_SHARE ":\n\n"
        "  export ETAPE_URL=%s ETAPE_CAMPAIGN=%s ETAPE_SEAT=" DEMO_SEAT "\n"
        "  export ETAPE_TOKEN=$(cat %s/demo.token)\n"
        "  client-examples/etape.sh report\n",
        url, demo.link.text, url, url, demo.slug, folder->path);
    return true;
}

/* What is read from the operator's files and options, while they can still be read as root. */
typedef struct {
    Templates *templates;
    Remote *relay, *mailbox;
    GSocket *socket;
} Fittings;

static void fittings_clear(Fittings *fittings)
{
    g_clear_pointer(&fittings->templates, templates_free);
    g_clear_pointer(&fittings->relay, remote_close);
    g_clear_pointer(&fittings->mailbox, remote_close);
    g_clear_object(&fittings->socket);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fittings, fittings_clear)

static bool fit_out(Fittings *fittings, const Config *config, GError **error)
{
    if (config->smtp &&
        !(fittings->relay = remote_open("smtp", config->smtp, config->mail_ca, error)))
        return false;
    if (config->imap &&
        !(fittings->mailbox = remote_open("imap", config->imap, config->mail_ca, error)))
        return false;
    fittings->templates = templates_load(config->templates, error);
    fittings->socket = fittings->templates
                           ? http_listen(config->listen ? config->listen : DEFAULT_LISTEN, error)
                           : nullptr;
    return fittings->socket;
}

static bool serve(const Config *config, const Fittings *fittings, const DataFolder *folder,
                  Cluster *cluster, const sigset_t *signals, GError **error)
{
    g_autofree char *operator_token = data_folder_token(folder, OPERATOR_TOKEN_NAME, error);
    g_autofree char *gateway_token =
        operator_token ? data_folder_token(folder, GATEWAY_TOKEN_NAME, error) : nullptr;
    g_autofree char *local_url = http_local_url(fittings->socket);
    g_autoptr(Service) service =
        gateway_token ? service_open(cluster ? cluster_conninfo(cluster) : config->database,
                                     config->public_url ? config->public_url : local_url,
                                     operator_token, clock_system, error)
                      : nullptr;
    if (!service)
        return false;
    service->gateway_token = token_hash(gateway_token);
    service->templates = fittings->templates;
    service->mail_from = config->mail_from ? config->mail_from : DEFAULT_MAIL_FROM;

    g_autofree char *maildir = g_build_filename(folder->path, "Maildir", nullptr);
    g_autoptr(GString) greeting = g_string_new(nullptr);
    g_string_printf(
        greeting,
        "Étape is listening on %s\nThe operator's token is in %s/admin.token\nMail goes to %s\n",
        local_url, folder->path, fittings->relay ? fittings->relay->url : maildir);
    if (config->demo &&
        !set_up_demo(service, folder, operator_token, !fittings->relay, greeting, error))
        return false;
    [[maybe_unused]] g_autoptr(Postman) postman =
        postman_start(service, (Transport){fittings->relay, maildir}, fittings->mailbox);
    [[maybe_unused]] g_autoptr(Scheduler) scheduler = scheduler_start(service);
    g_autoptr(HttpServer) http = http_start(service, fittings->socket, error);
    if (!http)
        return false;

    fputs(greeting->str, stdout);
    fflush(stdout);
    sd_notify(false, "READY=1");
    wait_for_stop(signals, cluster);
    sd_notify(false, "STOPPING=1");
    g_message("Stopping.");
    return true;
}

bool command_serve(int argc, char **argv, GError **error)
{
    g_auto(Config) config = {};
    if (!config_read(&config, argc, argv, error))
        return false;
    sigset_t signals = block_signals();
    allow_many_connections();
    g_auto(Fittings) fittings = {};
    g_autoptr(DataFolder) folder = fit_out(&fittings, &config, error)
                                       ? data_folder_open(config.data, config.user, error)
                                       : nullptr;
    g_autoptr(Cluster) cluster =
        folder && !config.database ? cluster_start(folder->path, error) : nullptr;
    return folder && (config.database || cluster) &&
           serve(&config, &fittings, folder, cluster, &signals, error);
}
