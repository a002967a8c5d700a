/* Times the product through the interfaces that its users call. It asserts results, never times. */
#include "server/base/text.h"
#include "tests/bench/measure.h"
#include "tests/suites.h"
#include "tests/support/game.h"
#include "tests/support/mailroom.h"

#include <curl/curl.h>
#include <signal.h>
#include <sodium.h>

enum { JAEN_CAMPAIGNS = 20, REPEATS = 200, REPLIES = 30, LARGE_DAYS = 3 };

static const LargeWorld large_size = {.width = 300, .sides = 500, .corps = 20'000};

static Club *jaen_with_caretakers(void)
{
    Club *club = club_new(&shared_daemon, "jaen");
    EACH_ITEM (seat, club->created, "seats")
        club_expect(club, 200, arena_printf(club->arena, "PATCH seats/%s", field_text(seat, "id")),
                    club->gm, "{\"caretaker\": true}");
    return club;
}

START_TEST(jaen_days)
{
    g_auto(Watch) day = watch_new("Jaen: six caretakers order, and the day is stored");
    for (int i = 0; i < JAEN_CAMPAIGNS; i++) {
        g_autoptr(Club) club = jaen_with_caretakers();
        for (int number = 1; number <= 8; number++)
            TIMED(&day, club_resolve(club, number));
    }
}
END_TEST

static void time_the_page(Club *club, const char *token, const char *label, int repeats)
{
    const char *url = arena_printf(club->arena, "%s/c/%s/play", club->daemon->url, club->slug);
    const char *headers[] = {
        arena_printf(club->arena, "Cookie: etape-seat-%s=%s", club->slug, token),
        "Accept-Encoding: gzip", nullptr};
    g_auto(Answer) first = http_request("GET", url, headers, nullptr);
    const char *length = strstr(first.headers, "Content-Length: ") + strlen("Content-Length: ");
    g_auto(Watch) page =
        watch_new(arena_printf(club->arena, "%s: the player's page, %d KB compressed", label,
                               (int)(g_ascii_strtoll(length, nullptr, 10) + 1023) / 1024));
    for (int i = 0; i < repeats; i++) {
        watch_start(&page);
        g_auto(Answer) answer = http_request("GET", url, headers, nullptr);
        watch_stop(&page);
        ck_assert_int_eq(answer.status, 200);
    }
}

static void time_a_seat(Club *club, const char *seat, const char *lines, const char *label,
                        int repeats)
{
    const char *token = club_token(club, seat);
    int day = club_open_day(club);
    club_enrol(club, seat);
    static const char *const forms[] = {"json", "txt", "html", "svg"};
    for (size_t form = 0; form < G_N_ELEMENTS(forms); form++) {
        g_auto(Watch) report =
            watch_new(arena_printf(club->arena, "%s: a seat's report as %s", label, forms[form]));
        const char *request = arena_printf(club->arena, "GET reports/latest.%s", forms[form]);
        for (int i = 0; i < repeats; i++)
            TIMED(&report, club_expect(club, 200, request, token, nullptr));
    }
    time_the_page(club, token, label, repeats);
    g_auto(Watch) filed =
        watch_new(arena_printf(club->arena, "%s: a signed sheet filed and receipted", label));
    g_auto(Watch) checked =
        watch_new(arena_printf(club->arena, "%s: a sheet checked, with its forecast", label));
    for (int i = 0; i < repeats; i++) {
        const char *sheet = club_sheet(club, seat, day, i + 2, lines);
        const char *signed_sheet = club_sign(club, seat, sheet);
        TIMED(&checked, club_expect(club, 200, "POST orders/check", token, sheet));
        TIMED(&filed, club_expect(club, 201, "POST orders", nullptr, signed_sheet));
    }
}

START_TEST(jaen_requests)
{
    g_autoptr(Club) club = jaen_with_caretakers();
    for (int day = 1; day <= 4; day++)
        club_resolve(club, day);
    time_a_seat(club, "french-2", "IV: ATTACK Jaén\nV: MOVE Jódar THEN RESUPPLY\nVI: MOVE Úbeda",
                "Jaen", REPEATS);
}
END_TEST

/* One sender, while the same daemon writes out the receipts. */
START_TEST(mail)
{
    g_auto(Watch) replies = watch_new("Jaen: 30 plain replies by mail taken in");
    for (int i = 0; i < JAEN_CAMPAIGNS; i++) {
        g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
        Mail invitation =
            mail_invite(club, nullptr, "french-2", arena_printf(club->arena, "%d@example.org", i));
        const char *body =
            arena_printf(club->arena, "\nV: ATTACK Jódar\nEND\n\n%s", invitation.text);
        watch_start(&replies);
        for (int reply = 0; reply < REPLIES; reply++)
            ck_assert_str_eq(mail_post(club, mail_answer(club, &invitation, body)), "filed");
        watch_stop(&replies);
    }
}
END_TEST

/* From the day's commit until its last report, with its map as a PNG, is in the Maildir. */
static void time_reports_by_mail(Club *club, const char *label, int seats)
{
    g_autoptr(PGconn) sql = sql_connect(club->daemon);
    sql_run(sql,
            "UPDATE seats SET email = 'seat' || seat || '@example.org' FROM campaigns"
            " WHERE campaign = id AND slug = '%s' AND seat < %d",
            club->slug, seats);
    g_auto(Watch) sent =
        watch_new(arena_printf(club->arena, "%s: %d reports mailed", label, seats));
    for (int day = club_open_day(club), last = day + LARGE_DAYS; day < last; day++) {
        club_resolve(club, day);
        watch_start(&sent);
        WAIT_UNTIL(sql_run(sql,
                           "SELECT count(*) FROM outbox JOIN campaigns ON campaign = campaigns.id"
                           " WHERE slug = '%s' AND kind = 'report' AND outbox.day = %d"
                           " AND outbox.status = 'sent'",
                           club->slug, day) == seats);
        watch_stop(&sent);
    }
}

START_TEST(mail_out)
{
    g_autoptr(Club) small = jaen_with_caretakers();
    time_reports_by_mail(small, "Jaen", 6);
    g_autoptr(Club) large = large_club(&shared_daemon, large_size);
    large_club_order(large, large_size, 1);
    time_reports_by_mail(large, "500 sides", 30);
}
END_TEST

START_TEST(start_up)
{
    g_auto(Watch) again = watch_new("The daemon starts again, with 100 campaigns");
    g_auto(Watch) first = watch_new("The daemon starts in a new folder");
    for (int i = 0; i < 3; i++) {
        g_auto(Daemon) daemon = {};
        TIMED(&first, DAEMON_START(&daemon, nullptr));
        for (int campaign = 0; campaign < 100; campaign++)
            club_free(club_new(&daemon, "jaen"));
        ck_assert_int_eq(daemon_signal(&daemon, SIGTERM), 0);
        TIMED(&again, DAEMON_START(&daemon, nullptr));
    }
}
END_TEST

START_TEST(simulation)
{
    g_auto(Watch) games = watch_new("Jaen: etape simulate, 1,000 games");
    for (int i = 0; i < 3; i++) {
        watch_start(&games);
        g_auto(Ran) ran = RUN(nullptr, (BUILD_ROOT "/etape"), "simulate", "jaen", "--runs=1000");
        watch_stop(&games);
        assert_contains(ran.out, "1000 games");
    }
}
END_TEST

static void time_days(Club *club, LargeWorld size, const char *label)
{
    g_auto(Watch) day = watch_new(label);
    for (int number = 1; number <= LARGE_DAYS; number++) {
        large_club_order(club, size, number);
        TIMED(&day, club_resolve(club, number));
    }
}

static void time_page_of(Club *club, const char *label, const char *page, const char *cookie)
{
    g_auto(Watch) watch = watch_new(arena_printf(club->arena, "%s: the page /c/C%s", label, page));
    const char *url = arena_printf(club->arena, "%s/c/%s%s", club->daemon->url, club->slug, page);
    for (int i = 0; i < LARGE_DAYS; i++) {
        watch_start(&watch);
        g_auto(Answer) answer = http_request(
            "GET", url, (const char *[]){"Accept-Encoding: gzip", cookie, nullptr}, nullptr);
        watch_stop(&watch);
        ck_assert_int_eq(answer.status, 200);
    }
}

/* The GM's side of a campaign that has had some days. */
static void time_the_gm(Club *club, const char *label, const char *unit)
{
    time_page_of(club, label, "", nullptr);
    time_page_of(club, label, "/gm",
                 arena_printf(club->arena, "Cookie: etape-gm-%s=%s", club->slug, club->gm));
    g_auto(Watch) imported = watch_new(arena_printf(club->arena, "%s: imported", label));
    g_auto(Watch) verified = watch_new(arena_printf(club->arena, "%s: etape verify", label));
    g_auto(Watch) archived = watch_new(
        arena_printf(club->arena, "%s: the archive of %d days", label, club_open_day(club) - 1));
    g_auto(Watch) previewed = watch_new(arena_printf(club->arena, "%s: a preview as text", label));
    g_auto(Watch) ruled = watch_new(arena_printf(club->arena, "%s: a ruling", label));
    for (int i = 0; i < LARGE_DAYS; i++) {
        TIMED(&ruled,
              club_rule(club, arena_printf(club->arena,
                                           "{'reason': 'r', 'unit': '%s', 'set': {'supply': %d}}",
                                           unit, i)));
        TIMED(&previewed, club_read(club, club->gm, "reports/preview.txt"));
        const char *archive = nullptr;
        TIMED(&archived, archive = club_read(club, club->gm, "archive"));
        watch_start(&verified);
        g_auto(Ran) ran = RUN(archive, (BUILD_ROOT "/etape"), "verify", "-");
        watch_stop(&verified);
        ck_assert_msg(ran.status == 0, "%s", ran.err);
        TIMED(&imported, club_expect(club, 201,
                                     arena_printf(club->arena, "POST /api/v1/archives?slug=%s-%d",
                                                  club->slug, i),
                                     shared_daemon.operator_token, archive));
    }
}

START_TEST(jaen_gm)
{
    g_autoptr(Club) club = jaen_with_caretakers();
    for (int day = 1; day <= 7; day++)
        club_resolve(club, day);
    time_the_gm(club, "Jaen", "IV");
}
END_TEST

static void time_large_campaign(LargeWorld size, const char *label, int repeats)
{
    g_autoptr(Club) club = large_club(&shared_daemon, size);
    g_autofree char *first_lines = large_world_orders(size, 0, 1);
    time_days(club, size, arena_printf(club->arena, "%s, 20,000 corps: the day is stored", label));
    time_a_seat(club, "s0", first_lines, label, repeats);
    time_the_gm(club, label, "s9-9");
}

START_TEST(large_campaign)
{
    time_large_campaign(large_size, "500 sides", REPEATS / 4);
}
END_TEST

START_TEST(two_sides)
{
    LargeWorld size = large_size;
    size.alliances = 2;
    time_large_campaign(size, "2 sides of 250 seats", LARGE_DAYS);
}
END_TEST

START_TEST(many_rulings)
{
    enum { RULINGS = 300, SAMPLE = 10 };
    g_autoptr(Club) club = large_club(&shared_daemon, large_size);
    g_auto(Watch) late = watch_new("500 sides: a day's 300th ruling");
    g_auto(Watch) early = watch_new("500 sides: a day's first ruling");
    g_auto(Watch) between = watch_new(nullptr);
    for (int i = 0; i < RULINGS; i++) {
        Watch *watch = i < SAMPLE ? &early : i < RULINGS - SAMPLE ? &between : &late;
        const char *ruling =
            arena_printf(club->arena, "{'reason': 'r', 'unit': 's%d-1', 'set': {'supply': 1}}", i);
        TIMED(watch, club_rule(club, ruling));
    }
}
END_TEST

/* A seat's first report must find its own letters among everyone's. */
START_TEST(many_letters)
{
    enum { LETTERS = 5, READERS = 50 };
    const LargeWorld size = {.width = 135, .sides = 2000, .corps = 2000};
    g_autoptr(Club) club = club_from(&shared_daemon, large_world_scenario(size));
    g_auto(Watch) reported = watch_new("2,000 seats: a report of a day with 10,000 letters");
    g_auto(Watch) sent = watch_new("2,000 seats: a letter sent");
    g_auto(Line) line = line_open(&shared_daemon);
    EACH_ITEM (seat, club->created, "seats") {
        const char *letter =
            arena_printf(club->arena, "{\"to\": \"s%zu\", \"text\": \"Hold on.\"}", seat_index ^ 1);
        const char *request = line_request(club, "letters", field_text(seat, "token"), letter);
        for (int i = 0; i < LETTERS; i++)
            TIMED(&sent, line_ask(&line, request));
    }
    club_resolve(club, 1);
    for (int seat = 0; seat < READERS; seat++) {
        const char *token = club_token(club, arena_printf(club->arena, "s%d", seat));
        TIMED(&reported, assert_contains(club_read(club, token, "reports/1.txt"), "Hold on."));
    }
}
END_TEST

/* The same map and the same number of units, so that the times compare unit for unit. */
START_TEST(each_rule_system)
{
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++) {
        LargeWorld size = large_size;
        size.rules = (*rules)->name;
        g_autoptr(Club) club = large_club(&shared_daemon, size);
        const Answer *truth = club_expect(club, 200, "GET reports/0.json", club->gm, nullptr);
        ck_assert_int_ge(json_array_size(json_object_get(truth->json, "units")), size.corps);
        time_days(club, size,
                  arena_printf(club->arena, "%s, 20,000 units: the day is stored", size.rules));
    }
}
END_TEST

int main(void)
{
    if (sodium_init() < 0 || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return EXIT_FAILURE;
    text_init();
    Suite *suite = suite_create("benchmarks");
    const TTest *const benchmarks[] = {jaen_days, jaen_requests, jaen_gm,      mail,
                                       mail_out,  start_up,      simulation,   large_campaign,
                                       two_sides, many_rulings,  many_letters, each_rule_system};
    targets_add(suite);
    for (size_t i = 0; i < G_N_ELEMENTS(benchmarks); i++)
        bench_add(suite, benchmarks[i]);
    scratch_create();
    shared_daemon_start();
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    shared_daemon_stop();
    scratch_remove();
    return failed > 0;
}
