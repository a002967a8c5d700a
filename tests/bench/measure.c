#include "tests/bench/measure.h"

#include "tests/suites.h"
#include "tests/support/wire.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sodium.h>
#include <sys/wait.h>

enum { HANG_SECONDS = 1800, READ_BYTES = 256 * 1024 };

#define LOAD_SECONDS "3"

void bench_add(Suite *suite, const TTest *benchmark)
{
    TCase *one = tcase_create(benchmark->name);
    tcase_set_timeout(one, HANG_SECONDS);
    tcase_add_test(one, benchmark);
    suite_add_tcase(suite, one);
}

Watch watch_new(const char *what)
{
    return (Watch){what, g_array_new(false, false, sizeof(double)), 0};
}

void watch_start(Watch *watch)
{
    watch->started = g_get_monotonic_time();
}

void watch_stop(Watch *watch)
{
    double milliseconds = (double)(g_get_monotonic_time() - watch->started) / 1000;
    g_array_append_val(watch->times, milliseconds);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double watch_percentile(const Watch *watch, int percent)
{
    GArray *times = watch->times;
    g_array_sort(times, compare_times);
    return g_array_index(times, double, MIN(times->len * percent / 100, times->len - 1));
}

void watch_clear(Watch *watch)
{
    if (watch->what)
        printf("%-60s %9.2f ms median %9.2f worst  (%u)\n", watch->what,
               watch_percentile(watch, 50), watch_percentile(watch, 100), watch->times->len);
    fflush(stdout);
    g_array_unref(watch->times);
}

Line line_open(const Daemon *daemon)
{
    return (Line){wire_open(daemon, ""), g_string_sized_new(READ_BYTES)};
}

void line_clear(Line *line)
{
    close(line->socket);
    g_string_free(line->input, true);
}

const char *line_request(Club *club, const char *path, const char *token, const char *body)
{
    return arena_printf(
        club->arena,
        "%s /api/v1/campaigns/%s/%s HTTP/1.1\r\nHost: bench\r\n%s%s%sContent-Length: %zu\r\n\r\n%s",
        body ? "POST" : "GET", club->slug, path, token ? "Authorization: Bearer " : "",
        token ? token : "", token ? "\r\n" : "", body ? strlen(body) : 0, body ? body : "");
}

/* Check's own assertions write to a file even when they hold, so GLib's are used here. */
void line_ask(Line *line, const char *request)
{
    g_assert(wire_send(line->socket, request));
    char *input = line->input->str;
    ssize_t got = read(line->socket, input, READ_BYTES - 1);
    g_assert(got > 0);
    input[got] = '\0';
    if (!g_str_has_prefix(input, "HTTP/1.1 20"))
        g_error("%.1000s", input);
    ssize_t whole =
        strstr(input, "\r\n\r\n") + 4 - input +
        g_ascii_strtoll(strstr(input, "Content-Length:") + strlen("Content-Length:"), nullptr, 10);
    for (; whole > got; got = read(line->socket, input, READ_BYTES - 1)) {
        g_assert(got > 0);
        whole -= got;
    }
}

typedef struct {
    Line line;
    const GPtrArray *requests;
    GThread *thread;
} Client;

static void *run_client(void *context)
{
    Client *client = context;
    EACH (const char, request, client->requests)
        line_ask(&client->line, request);
    return nullptr;
}

GPtrArray *load_clients(Arena *arena, int count)
{
    GPtrArray *clients = arena_list(arena);
    while (count-- > 0)
        g_ptr_array_add(clients, arena_list(arena));
    return clients;
}

double load_run(const Daemon *daemon, const GPtrArray *clients)
{
    g_autofree Client *running = g_new(Client, clients->len);
    g_autoptr(GTimer) timer = g_timer_new();
    for (guint i = 0; i < clients->len; i++) {
        running[i] = (Client){line_open(daemon), .requests = clients->pdata[i]};
        running[i].thread = g_thread_new("client", run_client, &running[i]);
    }
    for (guint i = 0; i < clients->len; i++) {
        g_thread_join(running[i].thread);
        line_clear(&running[i].line);
    }
    return g_timer_elapsed(timer, nullptr) * 1000;
}

double yardstick_verification(void)
{
    enum { ROUNDS = 5, REPEATS = 2000 };
    SigningKey key = club_key("yardstick");
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, nullptr, key.public_key.bytes, sizeof key.public_key,
                         key.secret);
    g_auto(Watch) watch = watch_new(nullptr);
    for (int round = 0; round < ROUNDS; round++) {
        watch_start(&watch);
        for (int i = 0; i < REPEATS; i++)
            g_assert(crypto_sign_verify_detached(signature, key.public_key.bytes,
                                                 sizeof key.public_key, key.public_key.bytes) == 0);
        watch_stop(&watch);
    }
    return watch_percentile(&watch, 50) / REPEATS;
}

static double figure_after(const Ran *ran, const char *label)
{
    ck_assert_msg(ran->status == 0 && strstr(ran->out, label) && !strstr(ran->out, "Non-2xx"),
                  "%s%s", ran->out, ran->err);
    return g_ascii_strtod(strstr(ran->out, label) + strlen(label), nullptr);
}

double yardstick_inserts(const Daemon *daemon)
{
    g_autoptr(PGconn) sql = sql_connect(daemon);
    sql_run(sql, "CREATE TABLE yardstick (value integer)");
    g_autofree char *database = daemon_database(daemon, "postgres");
    g_auto(Ran) ran =
        RUN("INSERT INTO yardstick VALUES (1);", "pgbench", "--no-vacuum", "--protocol=prepared",
            "--client=32", "--jobs=2", ("--time=" LOAD_SECONDS), "--file=-", database);
    return figure_after(&ran, "tps = ");
}

double load_with_wrk(const char *url, const char *token)
{
    g_autofree char *bearer = g_strconcat("Authorization: Bearer ", token, nullptr);
    g_auto(Ran) ran = RUN(nullptr, "wrk", "--threads=1", "--connections=32",
                          ("--duration=" LOAD_SECONDS), "--header", bearer, url);
    return figure_after(&ran, "Requests/sec:");
}

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    g_assert(probe >= 0 && bind(probe, (struct sockaddr *)&address, size) == 0 &&
             getsockname(probe, (struct sockaddr *)&address, &size) == 0);
    close(probe);
    return ntohs(address.sin_port);
}

double yardstick_nginx(const char *bytes)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *file = g_build_filename(folder, "report.json", nullptr);
    g_autofree char *settings = g_build_filename(folder, "nginx.conf", nullptr);
    int port = free_port();
    g_autofree char *text =
        g_strdup_printf("daemon off; worker_processes auto; pid nginx.pid; events {}\n"
                        "http { access_log off; client_body_temp_path b; proxy_temp_path p; "
                        "fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;\n"
                        "  server { listen 127.0.0.1:%d; root %s; } }\n",
                        port, folder);
    ck_assert(g_file_set_contents(file, bytes, -1, nullptr) &&
              g_file_set_contents(settings, text, -1, nullptr));
    GPid nginx = 0;
    const char *arguments[] = {"/usr/sbin/nginx", "-p", folder,   "-e",
                               "stderr",          "-c", settings, nullptr};
    ck_assert(g_spawn_async(nullptr, (char **)arguments, nullptr, G_SPAWN_DO_NOT_REAP_CHILD,
                            nullptr, nullptr, &nginx, nullptr));
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d/report.json", port);
    for (long status = 0; status != 200; g_usleep(20'000)) {
        g_auto(Answer) answer = http_call("GET", url, nullptr, nullptr);
        status = answer.status;
    }
    double rate = load_with_wrk(url, "none");
    kill(nginx, SIGTERM);
    waitpid(nginx, nullptr, 0);
    return rate;
}

double daemon_megabytes(const Daemon *daemon, const char *line)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", daemon->pid);
    g_autofree char *status = read_text(path);
    return g_ascii_strtod(strchr(strstr(status, line), ':') + 1, nullptr) / 1024;
}

Club *large_club(const Daemon *daemon, LargeWorld size)
{
    Club *club = club_from(daemon, large_world_scenario(size));
    for (int side = 0; side < size.sides; side++)
        club_enrol(club, arena_printf(club->arena, "s%d", side));
    return club;
}

void large_club_order(Club *club, LargeWorld size, int day)
{
    GPtrArray *clients = load_clients(club->arena, 2);
    for (int side = 0; side < size.sides; side++) {
        const char *seat = arena_printf(club->arena, "s%d", side);
        g_autofree char *lines = large_world_orders(size, side, day);
        const char *sheet = club_sign(club, seat, club_sheet(club, seat, day, 1, lines));
        g_ptr_array_add(clients->pdata[side % 2],
                        (char *)line_request(club, "orders", nullptr, sheet));
    }
    load_run(club->daemon, clients);
    const json_t *filed = club_ask(club, 200, arena_printf(club->arena, "GET orders/%d", day),
                                   club_token(club, "s1"), nullptr);
    ck_assert(day > 1 || json_array_size(json_object_get(filed, "errors")) == 0);
}
