/* The speed targets, each printed beside its goal as a ratio to something timed in the same run. */
#include "server/base/clock.h"
#include "tests/bench/measure.h"
#include "tests/suites.h"

enum { DAYS_TIMED = 5, CLIENTS = 32, CAMPAIGNS = 1000 };

static void print_row(const char *work, double figure, const char *unit, const char *goal)
{
    printf("%-60s %9.*f %-22s %s\n", work, figure < 100 ? 2 : 0, figure, unit, goal);
    fflush(stdout);
}

typedef struct {
    double day, with_reports; /* in verifications */
    double day_ms, with_reports_ms, megabytes, grown;
} Cost;

/* Every day, every corps has a new order, and then every seat fetches both of its reports. */
static Cost time_large_days(LargeWorld size)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    double empty = daemon_megabytes(&daemon, "VmRSS");
    g_autoptr(Club) club = large_club(&daemon, size);
    g_auto(Watch) resolved = watch_new(nullptr);
    g_auto(Watch) reported = watch_new(nullptr);
    g_auto(Watch) yardstick = watch_new(nullptr);
    for (int day = 1; day <= DAYS_TIMED; day++) {
        large_club_order(club, size, day);
        GPtrArray *readers = load_clients(club->arena, 4);
        EACH_ITEM (seat, club->created, "seats")
            for (const char *const *form = (const char *const[]){"json", "txt", nullptr}; *form;
                 form++)
                g_ptr_array_add(readers->pdata[seat_index % readers->len],
                                (char *)line_request(
                                    club, arena_printf(club->arena, "reports/%d.%s", day, *form),
                                    field_text(seat, "token"), nullptr));
        /* A shared machine's speed changes from one second to the next. */
        double verification = yardstick_verification();
        g_array_append_val(yardstick.times, verification);
        watch_start(&reported);
        TIMED(&resolved, club_resolve(club, day));
        load_run(&daemon, readers);
        watch_stop(&reported);
    }
    double peak = daemon_megabytes(&daemon, "VmHWM");
    Cost cost = {.day_ms = watch_percentile(&resolved, 50),
                 .with_reports_ms = watch_percentile(&reported, 50),
                 .megabytes = peak,
                 .grown = peak - empty};
    cost.day = cost.day_ms / watch_percentile(&yardstick, 50);
    cost.with_reports = cost.with_reports_ms / watch_percentile(&yardstick, 50);
    return cost;
}

static const LargeWorld usual = {.width = 300, .sides = 500, .corps = 20'000};

START_TEST(large_day)
{
    Cost cost = time_large_days(usual);
    print_row("Ed25519", 1000 * cost.day / cost.day_ms, "verifications a second", "");
    print_row("500 sides, 20,000 corps: a day", cost.day_ms, "ms", "");
    print_row("", cost.day, "verifications", "at most 7,800");
    print_row("  with every seat's JSON and text report", cost.with_reports_ms, "ms", "");
    print_row("", cost.with_reports, "verifications", "at most 11,750");
    print_row("  the daemon's peak, from its start", cost.megabytes, "MB", "under 250");
}
END_TEST

START_TEST(scaling)
{
    static const LargeWorld others[] = {{.width = 95, .sides = 100, .corps = 2000},
                                        {.width = 671, .sides = 2000, .corps = 100'000}};
    Cost middle = time_large_days(usual);
    for (const LargeWorld *size = others; size < others + G_N_ELEMENTS(others); size++) {
        Cost cost = time_large_days(*size);
        double share = (double)usual.corps / size->corps;
        printf("%d sides, %d corps: %.0f ms, %.0f ms with reports, %.0f MB. A unit, against 20,000 "
               "corps:\n",
               size->sides, size->corps, cost.day_ms, cost.with_reports_ms, cost.megabytes);
        print_row("  a day", cost.day * share / middle.day, "times", "at most 1.5");
        print_row("  with reports", cost.with_reports * share / middle.with_reports, "times",
                  "at most 1.5");
        print_row("  the daemon's peak, less what it started with",
                  cost.grown * share / middle.grown, "times", "at most 1.5");
    }
}
END_TEST

/* Five or six rulings a day keep the corps fed, so that day 300 has as much to do as day 3. */
START_TEST(long_campaign)
{
    enum { LAST = 302, SAMPLE = 5, ROUND_DAYS = 90 };
    const LargeWorld size = {.width = 48, .sides = 25, .corps = 500, .supply = 99};
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(Club) club = large_club(&daemon, size);
    g_auto(Watch) early = watch_new(nullptr);
    g_auto(Watch) late = watch_new(nullptr);
    for (int day = 1; day <= LAST; day++) {
        for (int corps = day % ROUND_DAYS; corps < size.corps; corps += ROUND_DAYS)
            club_rule(club,
                      arena_printf(club->arena,
                                   "{'reason': 'Fed', 'unit': 's%d-%d', 'set': {'supply': 99}}",
                                   corps % size.sides, corps / size.sides));
        large_club_order(club, size, day);
        if (day <= SAMPLE || day > LAST - SAMPLE)
            TIMED(day <= SAMPLE ? &early : &late, club_resolve(club, day));
        else
            club_resolve(club, day);
    }
    print_row("500 corps: days 298 to 302, against days 1 to 5",
              watch_percentile(&late, 50) / watch_percentile(&early, 50), "times", "at most 1.2");
}
END_TEST

/* Jaén campaigns. With `caretakers`, those play every seat. */
static GPtrArray *many_clubs(const Daemon *daemon, int count, bool caretakers)
{
    GPtrArray *clubs = g_ptr_array_new_with_free_func((GDestroyNotify)club_free);
    while (count-- > 0)
        g_ptr_array_add(clubs, club_new(daemon, "jaen"));
    g_autoptr(PGconn) sql = sql_connect(daemon);
    sql_run(sql, "UPDATE seats SET caretaker = %s", caretakers ? "true" : "false");
    return clubs;
}

static double cpu_milliseconds(const Daemon *daemon)
{
    clockid_t clock = 0;
    struct timespec used = {};
    ck_assert(clock_getcpuclockid(daemon->pid, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

START_TEST(many_campaigns)
{
    enum { SETTLING_SECONDS = 40, IDLE_SECONDS = 10, PAUSE_MICROSECONDS = 5000 };
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(GPtrArray) clubs = many_clubs(&daemon, CAMPAIGNS, true);
    g_autoptr(PGconn) sql = sql_connect(&daemon);
    double verification = yardstick_verification();
    Instant due = clock_system() + 2 * G_TIME_SPAN_SECOND;
    sql_run(sql, "UPDATE campaigns SET next_deadline = to_timestamp(%f)",
            (double)due / G_USEC_PER_SEC);
    g_usleep(due - clock_system());

    g_auto(Line) line = line_open(&daemon);
    g_auto(Watch) reads = watch_new(nullptr);
    for (guint i = 0; sql_run(
             sql,
             "SELECT count(*) FROM (SELECT FROM campaigns WHERE due_at < now() LIMIT 1) AS due");
         i++) {
        Club *club = clubs->pdata[i * 7 % clubs->len];
        const char *request =
            line_request(club, "reports/latest.json", club_token(club, "french-2"), nullptr);
        TIMED(&reads, line_ask(&line, request));
        g_usleep(PAUSE_MICROSECONDS);
    }
    double elapsed = (double)(clock_system() - due) / 1000;
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM days WHERE day = 1"), CAMPAIGNS);
    print_row("1,000 campaigns of Jaen due together: all published", elapsed, "ms", "");
    print_row("", elapsed / verification, "verifications", "at most 90,000");
    print_row("  report reads meanwhile, 99th percentile", watch_percentile(&reads, 99), "ms",
              "under 50");

    g_usleep(SETTLING_SECONDS * G_TIME_SPAN_SECOND);
    double before = cpu_milliseconds(&daemon);
    g_usleep(IDLE_SECONDS * G_TIME_SPAN_SECOND);
    print_row("  the daemon, idle 40 s later",
              (cpu_milliseconds(&daemon) - before) / (10 * IDLE_SECONDS), "% of a core", "none");
    print_row("", daemon_megabytes(&daemon, "VmRSS"), "MB", "under 50");
}
END_TEST

/* The sheets are those that the caretaker would send on day 1. */
START_TEST(sheets)
{
    enum { CLUBS = 2 * CLIENTS, REVISIONS = 20 };
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(GPtrArray) models = many_clubs(&daemon, 1, true);
    Club *model = models->pdata[0];
    club_resolve(model, 1);
    g_autoptr(GPtrArray) clubs = many_clubs(&daemon, CLUBS, false);
    GPtrArray *clients = load_clients(model->arena, CLIENTS);
    int count = 0;
    EACH_ITEM (seat, model->created, "seats") {
        const char *id = field_text(seat, "id");
        const char *whole = field_text(
            club_ask(model, 200, "GET orders/1", field_text(seat, "token"), nullptr), "sheet");
        const char *lines = arena_printf(model->arena, "%.*s",
                                         (int)(strlen(strstr(whole, "\n\n")) - strlen("END\n")),
                                         strstr(whole, "\n\n"));
        EACH (Club, club, clubs) {
            club_enrol(club, id);
            for (int revision = 1; revision <= REVISIONS; revision++, count++)
                g_ptr_array_add(clients->pdata[club_index % CLIENTS],
                                (char *)line_request(
                                    club, "orders", nullptr,
                                    club_sign(club, id, club_sheet(club, id, 1, revision, lines))));
        }
    }
    double rate = count * 1000.0 / load_run(&daemon, clients);
    double inserts = yardstick_inserts(&daemon);
    print_row("pgbench's one-row inserts, 32 clients", inserts, "a second", "");
    print_row("Signed sheets of Jaen, 32 clients", rate, "a second", "");
    print_row("", rate / inserts, "of pgbench", "at least 0.2");
}
END_TEST

START_TEST(reports)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(GPtrArray) clubs = many_clubs(&daemon, 1, true);
    Club *club = clubs->pdata[0];
    for (int day = 1; day <= 4; day++)
        club_resolve(club, day);
    const char *token = club_token(club, "french-2");
    const char *report = club_read(club, token, "reports/4.json");
    double rate = load_with_wrk(
        arena_printf(club->arena, "%s/api/v1/campaigns/%s/reports/4.json", daemon.url, club->slug),
        token);
    double nginx = yardstick_nginx(report);
    print_row(
        arena_printf(club->arena, "nginx, the same %zu KB from a file", strlen(report) / 1024),
        nginx, "a second", "");
    print_row("A seat's report, authenticated, 32 clients", rate, "a second", "");
    print_row("", rate / nginx, "of nginx", "at least 0.25");
}
END_TEST

void targets_add(Suite *suite)
{
    const TTest *const benchmarks[] = {large_day,      scaling, long_campaign,
                                       many_campaigns, sheets,  reports};
    for (size_t i = 0; i < G_N_ELEMENTS(benchmarks); i++)
        bench_add(suite, benchmarks[i]);
}
