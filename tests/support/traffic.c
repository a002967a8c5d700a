#include "tests/support/traffic.h"

#include "server/base/clock.h"
#include "tests/suites.h"
#include "tests/support/game.h"

#include <stdatomic.h>

enum { CAMPAIGNS = 3, SHEETS_A_DAY = 3, LAST_DAY = 1000 };

typedef struct {
    Traffic *traffic;
    Club *club;
    GThread *thread;
    GPtrArray *receipts;
    int revision;
    int filed[LAST_DAY + 1];
    int receipted[LAST_DAY + 1]; /* the highest revision of each day */
    int resolved;                /* the last day that the GM was told is stored */
    const char *wrong_answer;
} Gamer;

struct Traffic {
    Gamer gamers[CAMPAIGNS];
    atomic_bool running;
    atomic_int days, refusals;
};

Traffic *traffic_new(const Daemon *daemon)
{
    Traffic *traffic = g_new0(Traffic, 1);
    for (Gamer *gamer = traffic->gamers; gamer < traffic->gamers + CAMPAIGNS; gamer++) {
        json_t *scenario = game_scenario("long-road");
        json_object_set_new(scenario, "days", json_integer(LAST_DAY));
        Club *club = club_from(daemon, scenario);
        *gamer = (Gamer){traffic, club, .receipts = arena_list(club->arena)};
        club_enrol(club, "blue-1");
    }
    Club *first = traffic->gamers[0].club;
    club_ask(first, 200, "PATCH seats/red-1", first->gm, "{'email': 'red@example.org'}");
    return traffic;
}

void traffic_free(Traffic *traffic)
{
    for (int i = 0; i < CAMPAIGNS; i++)
        club_free(traffic->gamers[i].club);
    g_free(traffic);
}

/* No answer at all, and a sheet that has missed its day, are to be expected too. */
static bool succeeded(Gamer *gamer, const Answer *answer)
{
    bool told_to_retry = answer->status == 503 && strstr(answer->headers, "Retry-After");
    gamer->traffic->refusals += told_to_retry;
    if (answer->status >= 400 && answer->status != 409 && !told_to_retry)
        gamer->wrong_answer = answer->text;
    if (answer->status / 100 == 2 && answer->json)
        return true;
    g_usleep(5000);
    return false;
}

/* The first campaign's days are closed by their deadline, and the others' by the GM. */
static void play_day(Gamer *gamer, int day)
{
    Club *club = gamer->club;
    for (; gamer->filed[day] < SHEETS_A_DAY; gamer->filed[day]++) {
        const Answer *answer = club_send(club, "blue-1", day, ++gamer->revision, "I: HOLD");
        if (!succeeded(gamer, answer))
            break;
        g_ptr_array_add(gamer->receipts, (char *)field_text(answer->json, "receipt"));
        gamer->receipted[day] = gamer->revision;
    }
    if (gamer == gamer->traffic->gamers) {
        /* So that its sheets go on racing the deadline. */
        gamer->filed[day] = MIN(gamer->filed[day], SHEETS_A_DAY - 1);
        succeeded(gamer, club_call(club, "PATCH", club->gm,
                                   arena_printf(club->arena, "{\"next_deadline\": \"%s\"}",
                                                instant_text(clock_system()).text)));
    } else if (succeeded(gamer,
                         club_call(club, arena_printf(club->arena, "POST days/%d/resolve", day),
                                   club->gm, ""))) {
        gamer->resolved = day;
        gamer->traffic->days++;
    }
}

static void *play(void *context)
{
    Gamer *gamer = context;
    while (gamer->traffic->running) {
        const Answer *campaign = club_call(gamer->club, "GET", nullptr, nullptr);
        if (succeeded(gamer, campaign) && field_number(campaign->json, "day") <= LAST_DAY)
            play_day(gamer, (int)field_number(campaign->json, "day"));
    }
    return nullptr;
}

void traffic_start(Traffic *traffic)
{
    traffic->running = true;
    for (int i = 0; i < CAMPAIGNS; i++)
        traffic->gamers[i].thread = g_thread_new("gamer", play, &traffic->gamers[i]);
}

void traffic_stop(Traffic *traffic)
{
    traffic->running = false;
    for (int i = 0; i < CAMPAIGNS; i++)
        g_thread_join(traffic->gamers[i].thread);
}

void traffic_await_days(Traffic *traffic)
{
    int before = traffic->days;
    WAIT_UNTIL(traffic->days > before);
}

void traffic_await_refusal(Traffic *traffic)
{
    int before = traffic->refusals;
    WAIT_UNTIL(traffic->refusals > before);
}

static void assert_archive_is_whole(const Gamer *gamer, int days)
{
    Club *club = gamer->club;
    const Answer *archive = club_expect(club, 200, "GET archive", club->gm, nullptr);
    GHashTable *on_record = arena_table(club->arena);
    EACH_ITEM (record, archive->json, "records")
        EACH_ITEM (sheet, record, "sheets")
            g_hash_table_add(on_record, (char *)field_text(sheet, "receipt"));
    EACH (const char, receipt, gamer->receipts)
        ck_assert_msg(g_hash_table_contains(on_record, receipt), "lost: %s", receipt);
    g_auto(Ran) ran = RUN(archive->text, (BUILD_ROOT "/etape"), "verify", "-");
    ck_assert_msg(ran.status == 0, "%s", ran.err);
    assert_contains(ran.out, arena_printf(club->arena, "Days replayed: %d.", days));
}

static void assert_reports_are_whole(const Gamer *gamer, int day)
{
    Club *club = gamer->club;
    const char *request = arena_printf(club->arena, "GET reports/%d.json", day);
    const char *const others[] = {nullptr, club->gm, club_token(club, "red-1")};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        club_expect(club, 200, request, others[i], nullptr);
    const json_t *report = club_ask(club, 200, request, club_token(club, "blue-1"), nullptr);
    ck_assert_int_ge(field_number(json_object_get(report, "sheet"), "revision"),
                     gamer->receipted[day]);
}

void traffic_assert_nothing_is_lost(Traffic *traffic, PGconn *sql)
{
    int days[CAMPAIGNS];
    for (int i = 0; i < CAMPAIGNS; i++) {
        const Gamer *gamer = &traffic->gamers[i];
        Club *club = gamer->club;
        ck_assert_msg(!gamer->wrong_answer, "%s", gamer->wrong_answer);
        club_ask(club, 200, "PATCH", club->gm, "{'status': 'paused'}");
        days[i] = club_open_day(club) - 1;
        ck_assert_int_ge(days[i], gamer->resolved);
        assert_archive_is_whole(gamer, days[i]);
        for (int day = 1; day <= days[i]; day++)
            assert_reports_are_whole(gamer, day);
    }
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM days WHERE day > 0"),
                     days[0] + days[1] + days[2]);
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM outbox WHERE kind = 'report'"), days[0]);
}
