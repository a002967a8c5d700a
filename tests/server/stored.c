/* Data in the format of each release still opens. tests/stored/make wrote each folder. */
#include "tests/suites.h"
#include "tests/support/club.h"

static const char *const releases[] = {"0.1"};

static const char *file_of(Arena *arena, int release, const char *name)
{
    return arena_printf(arena, SOURCE_ROOT "/tests/stored/%s/%s", releases[release], name);
}

static void read_every_report(Club *club, int last_day)
{
    static const char *const formats[] = {"json", "txt", "html", "svg"};
    GPtrArray *readers = arena_list(club->arena);
    g_ptr_array_add(readers, "gm");
    EACH_ITEM (seat, club_ask(club, 200, "GET seats", club->gm, nullptr), "seats")
        g_ptr_array_add(readers, (char *)field_text(seat, "id"));
    ck_assert_uint_gt(readers->len, 2);
    for (int day = 0; day <= last_day; day++) {
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
            club_read(club, nullptr, "reports/%d.%s", day, formats[i]);
            EACH (const char, reader, readers)
                club_read(club, club->gm, "reports/%d.%s?as=%s", day, formats[i], reader);
        }
    }
}

static void play_on(Club *club)
{
    ck_assert_int_eq(club_open_day(club), 3);
    club_resolve(club, 3);
    read_every_report(club, 3);
    g_auto(Ran) ran =
        RUN(club_read(club, club->gm, "archive"), (BUILD_ROOT "/etape"), "verify", "-");
    ck_assert_msg(ran.status == 0, "%s", ran.err);
}

static void assert_the_road_is_as_it_was(Club *club)
{
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "D2");
    ck_assert_str_eq(club_unit_text(club, 2, "I", "square"), "A1");
    assert_contains(club_read(club, club->gm, "reports/1.json?as=red-1"), "\"battle\"");
    assert_contains(club_read(club, club->gm, "messages?as=red-1"), "Yield!");
    assert_contains(club_read(club, club->gm, "rulings"), "A forced march");
}

START_TEST(a_database_is_migrated_and_its_campaigns_go_on)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    sql_run(sql, "CREATE DATABASE stored%d", _i);
    g_autofree char *database =
        daemon_database(&shared_daemon, arena_printf(arena, "stored%d", _i));
    g_auto(Ran) restored = RUN(nullptr, "pg_restore", "--no-owner", "-d", database,
                               file_of(arena, _i, "database.dump"));
    ck_assert_msg(restored.status == 0, "%s", restored.err);
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--database", database);

    Club club = {arena, &daemon, "road", .gm = daemon.operator_token};
    assert_the_road_is_as_it_was(&club);
    g_autofree char *sheet = read_text(file_of(arena, _i, "sheet.txt"));
    club_expect(&club, 201, "POST orders", nullptr, sheet);
    const json_t *list = club_ask(&club, 200, "GET /api/v1/campaigns", nullptr, nullptr);
    ck_assert_uint_eq(json_array_size(json_object_get(list, "campaigns")), 5);
    EACH_ITEM (campaign, list, "campaigns") {
        club.slug = field_text(campaign, "slug");
        play_on(&club);
    }
    club.slug = "road";
    ck_assert_str_eq(club_unit_text(&club, 3, "I", "square"), "A2");
}
END_TEST

START_TEST(an_archive_is_imported_and_its_campaign_goes_on)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *archive = read_text(file_of(arena, _i, "archive.json"));
    Club club = {arena, &shared_daemon, arena_printf(arena, "road%d", _i),
                 .gm = shared_daemon.operator_token};
    club_expect(&club, 201, arena_printf(arena, "POST /api/v1/archives?slug=%s", club.slug),
                club.gm, archive);
    assert_the_road_is_as_it_was(&club);
    play_on(&club);
}
END_TEST

Suite *suite_stored(void)
{
    Suite *suite = suite_create("stored");
    TCase *tests = suite_add_case(suite, "stored");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_loop_test(tests, a_database_is_migrated_and_its_campaigns_go_on, 0,
                        G_N_ELEMENTS(releases));
    tcase_add_loop_test(tests, an_archive_is_imported_and_its_campaign_goes_on, 0,
                        G_N_ELEMENTS(releases));
    return suite;
}
