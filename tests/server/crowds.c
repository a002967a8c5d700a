/* Slow, idle, oversized and hostile requests, all from one address, as if through a proxy. */
#include "tests/suites.h"
#include "tests/support/mailroom.h"
#include "tests/support/wire.h"

#include <stdatomic.h>
#include <sys/resource.h>

enum { CROWD = 1000, KB = 1024, MB = KB * KB };

/* `rest` is further headers, a blank line and the start of the body. */
static const char *head_of(Club *club, const char *path, const char *rest)
{
    return arena_printf(club->arena, "POST /api/v1/%s HTTP/1.1\r\nHost: x\r\n%s", path, rest);
}

static const char *orders_path(Club *club)
{
    return arena_printf(club->arena, "campaigns/%s/orders", club->slug);
}

static const char *filler(Club *club, size_t size)
{
    return arena_own(club->arena, g_strnfill(size, '#'), g_free);
}

static void assert_a_deadline_is_met(Club *club)
{
    club_enrol(club, "blue-1");
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "I: MOVE P2")->status, 201);
    club_set_deadline(club, 0);
    WAIT_UNTIL(club_open_day(club) == 2);
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "D2");
}

static void open_crowd(const Daemon *daemon, int *wires, int count, const char *const texts[3])
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, 2UL * CROWD);
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &files), 0);
    for (int i = 0; i < count; i++)
        wires[i] = wire_open(daemon, texts[i % 3]);
}

static void close_crowd(const int *wires, int count)
{
    for (int i = 0; i < count; i++)
        close(wires[i]);
}

/* The second time, there are more of them than the daemon may have files. */
START_TEST(a_thousand_idle_and_slow_connections_keep_nobody_out)
{
    g_autofree char *database = daemon_database(&shared_daemon, "postgres");
    g_auto(Daemon) daemon = {.files = _i ? 512 : 0};
    DAEMON_START(&daemon, "--database", database);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    int wires[CROWD];
    open_crowd(&daemon, wires, CROWD,
               (const char *[]){"", head_of(club, orders_path(club), "Acc"),
                                head_of(club, orders_path(club), "Content-Length: 900\r\n\r\nC")});
    assert_a_deadline_is_met(club);
    ck_assert_int_eq(daemon_metric(&daemon, "http_connections_dropped_total") > 0, _i);
    close_crowd(wires, CROWD);
}
END_TEST

START_TEST(unfinished_uploads_are_dropped_before_they_fill_the_memory)
{
    enum { UPLOADS = 200, UPLOAD_BYTES = 500 * KB, THAT_FIT = 64 * MB / UPLOAD_BYTES };
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *upload = head_of(
        club, arena_printf(club->arena, "campaigns/%s/rulings", club->slug),
        arena_printf(club->arena, "Content-Length: 520000\r\n\r\n%s", filler(club, UPLOAD_BYTES)));
    int wires[UPLOADS];
    open_crowd(&shared_daemon, wires, UPLOADS, (const char *[]){upload, upload, upload});
    WAIT_UNTIL(daemon_metric(&shared_daemon, "http_connections_dropped_total") >=
               UPLOADS - THAT_FIT);
    club_enrol(club, "red-1");
    ck_assert_int_eq(club_send(club, "red-1", 1, 1, filler(club, 200UL * KB))->status, 201);
    assert_a_deadline_is_met(club);
    close_crowd(wires, UPLOADS);
}
END_TEST

static const struct {
    const char *path, *limit;
    size_t bytes;
} limits[] = {
    {nullptr, "sheet is 256 KB", 300UL * KB},
    {"mail", "mail is 10 MB", 10UL * MB + 1},
    {"campaigns", "scenario is 32 MB", 33UL * MB},
};

/* One client waits for leave to send, one sends all before it listens, and one gives no length. */
START_TEST(an_oversized_request_is_told_the_limit)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *start = head_of(
        club, limits[_i].path ? limits[_i].path : orders_path(club),
        arena_printf(club->arena, "Authorization: Bearer %s\r\n", shared_daemon.operator_token));
    size_t size = limits[_i].bytes;
    const char *body = filler(club, size);
    const char *const rests[] = {
        "Content-Length: 99999999999\r\n\r\n",
        arena_printf(club->arena, "Content-Length: %zu\r\n\r\n%s", size, body),
        arena_printf(
            club->arena,
            "Connection: close\r\nTransfer-Encoding: chunked\r\n\r\n%zx\r\n%s\r\n0\r\n\r\n", size,
            body),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rests); i++) {
        int wire = wire_open(&shared_daemon, start);
        ck_assert(wire_send(wire, rests[i]));
        g_autofree char *answer = wire_finish(wire);
        assert_contains(answer, "HTTP/1.1 413");
        assert_contains(answer, limits[_i].limit);
    }
}
END_TEST

START_TEST(a_million_empty_units_are_refused_before_they_are_read)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(GString) body = g_string_new("{\"scenario\": {\"units\": [");
    for (int i = 0; i < MB; i++)
        g_string_append(body, "{},");
    assert_contains(
        club_expect(club, 422, "POST /api/v1/campaigns", shared_daemon.operator_token, body->str)
            ->text,
        "100,000 units");
}
END_TEST

START_TEST(a_large_archive_is_read_to_its_end)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *answer = club_call(club, "POST /api/v1/archives", shared_daemon.operator_token,
                                   filler(club, 65UL * MB))
                             ->text;
    assert_contains(answer, "JSON");
}
END_TEST

static const struct {
    const char *start, *part;
    int count;
    const char *result;
} hostile_mails[] = {
    {"To: ", "group:", 30'000, "ignored"},
    {"Content-Type: message/rfc822\n\ncc \t:", "group:\n ", 30'000, "ignored"},
    {"Delivered-To: ", "=?utf-8?b?YTphOmE6YTphOmE6YTphOmE6?=\n ", 9000, "answered"},
    {"To: ", "a@b.c,\n ", 1'000'000, "ignored"},
    {"", "a: b\n", 1'000'000, "ignored"},
    {"Content-Type: multipart/mixed; boundary=a\n\n", "--a\n\nx\n", 1'000'000, "ignored"},
    {"\n", "I: MOVE A1, B2\n", 17'000, "answered"},
};

START_TEST(mail_that_would_overwhelm_its_parser_is_passed_over)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_ask(club, 200, "PATCH seats/blue-1", club->gm, "{'email': 'blue@example.org'}");
    for (size_t i = 0; i < G_N_ELEMENTS(hostile_mails); i++) {
        g_autoptr(GString) mail = g_string_new("From: blue@example.org\n");
        g_string_append(mail, hostile_mails[i].start);
        for (int part = 0; part < hostile_mails[i].count; part++)
            g_string_append(mail, hostile_mails[i].part);
        g_string_append(mail, "\n\nHELP\n");
        ck_assert_str_eq(mail_post(club, mail->str), hostile_mails[i].result);
    }
}
END_TEST

typedef struct {
    const char *url, *token, *body;
    atomic_int answered, taken;
    atomic_bool over;
} Flood;

static void *pour(void *context)
{
    Flood *flood = context;
    while (!flood->over) {
        g_auto(Answer) answer = http_call("POST", flood->url, flood->token, flood->body);
        flood->taken += answer.status < 400 || answer.status >= 500;
        flood->answered++;
    }
    return nullptr;
}

START_TEST(floods_of_bad_signatures_and_tokens_hold_up_neither_a_sheet_nor_the_day)
{
    enum { THREADS = 48, FLOODS = 3 };
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *url =
        arena_printf(club->arena, "%s/api/v1/%s", shared_daemon.url, orders_path(club));
    const char *sheet = club_sheet(club, "blue-1", 1, 9, "I: HOLD");
    const char *strangers = club_sign(club, "a stranger", sheet);
    Flood floods[FLOODS] = {
        {url, .body = strangers},
        {url, .body = arena_printf(club->arena, "\n%s", strangers)},
        {arena_printf(club->arena, "%s/check", url), "guess", .body = sheet},
    };
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("flood", pour, &floods[i < FLOODS * 4 ? i % FLOODS : 0]);
    for (int i = 0; i < FLOODS; i++)
        WAIT_UNTIL(floods[i].answered > THREADS);
    assert_a_deadline_is_met(club);
    for (int i = 0; i < FLOODS; i++)
        floods[i].over = true;
    for (int i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);
    for (int i = 0; i < FLOODS; i++)
        ck_assert_int_eq(floods[i].taken, 0);
}
END_TEST

/* Every one of the crowd's requests stays in hand, as if each were very dear. */
START_TEST(a_crowd_of_spectators_or_of_one_player_delays_only_itself)
{
    enum { REQUESTS = 120 };
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    const char *sheet = club_sign(club, "blue-1", club_sheet(club, "blue-1", 1, 1, "I: HOLD"));
    const char *start =
        arena_printf(club->arena, "GET /api/v1/campaigns/%s/messages HTTP/1.0\r\n", club->slug);
    const char *spectator = arena_printf(club->arena, "%s\r\n", start);
    const char *player = arena_printf(club->arena, "%sAuthorization: Bearer %s\r\n\r\n", start,
                                      club_token(club, "red-1"));
    g_autoptr(PGconn) blocker = sql_connect(&shared_daemon);
    g_autoptr(PGconn) watcher = sql_connect(&shared_daemon);
    sql_run(blocker, "BEGIN; LOCK entries");
    int wires[REQUESTS];
    open_crowd(&shared_daemon, wires, REQUESTS, (const char *[]){spectator, player, spectator});
    WAIT_UNTIL(sql_run(watcher, "SELECT count(*) FROM pg_stat_activity"
                                " WHERE wait_event_type = 'Lock'") >= 12);
    club_expect(club, 201, "POST orders", nullptr, sheet);
    sql_run(blocker, "COMMIT");
    for (int i = 0; i < REQUESTS; i++) {
        g_autofree char *answer = wire_finish(wires[i]);
        assert_contains(answer, " 200 OK");
    }
}
END_TEST

Suite *suite_crowds(void)
{
    Suite *suite = suite_create("crowds");
    TCase *tests = suite_add_case(suite, "crowds");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_loop_test(tests, a_thousand_idle_and_slow_connections_keep_nobody_out, 0, 2);
    tcase_add_test(tests, unfinished_uploads_are_dropped_before_they_fill_the_memory);
    tcase_add_loop_test(tests, an_oversized_request_is_told_the_limit, 0, G_N_ELEMENTS(limits));
    tcase_add_test(tests, a_million_empty_units_are_refused_before_they_are_read);
    tcase_add_test(tests, a_large_archive_is_read_to_its_end);
    tcase_add_test(tests, mail_that_would_overwhelm_its_parser_is_passed_over);
    tcase_add_test(tests, floods_of_bad_signatures_and_tokens_hold_up_neither_a_sheet_nor_the_day);
    tcase_add_test(tests, a_crowd_of_spectators_or_of_one_player_delays_only_itself);
    return suite;
}
