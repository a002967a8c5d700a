/* `etape backup` and `etape restore`, of a private cluster and of a database elsewhere. */
#include "tests/suites.h"
#include "tests/support/club.h"

#include <glib/gstdio.h>
#include <signal.h>

#define ETAPE (BUILD_ROOT "/etape")

/* Runs a command on a data folder, as the user that the daemons have. `more` may be nullptr. */
static const char *expect(Club *club, int status, const char *command, const char *data,
                          const char *file, const char *more)
{
    /* LeakSanitizer cannot inspect a process that has given up root. */
    g_auto(Ran) ran = RUN(nullptr, "env", geteuid() == 0 ? "ASAN_OPTIONS=detect_leaks=0" : "--",
                          ETAPE, command, "--user=nobody", "--data", data, file, more);
    ck_assert_msg(ran.status == status, "%s gave %d: %s", command, ran.status, ran.err);
    return arena_printf(club->arena, "%s%s", ran.out, ran.err);
}

static const char *new_path(Club *club)
{
    g_autofree char *folder = scratch_folder();
    return arena_printf(club->arena, "%s/new", folder);
}

static const char *secret_of(Club *club, const char *data, const char *name)
{
    return arena_own(club->arena, read_text(arena_printf(club->arena, "%s/%s", data, name)),
                     g_free);
}

static Club *play_a_day(void)
{
    Club *club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_send(club, "blue-1", 1, 1, "I: MOVE P2");
    club_resolve(club, 1);
    club_send(club, "blue-1", 2, 1, "II: MOVE H2");
    return club;
}

/* The server's key and the open day's seed are in the description, as its key and commitment. */
static void assert_plays_on(Club *club, const Daemon *restored)
{
    const Daemon *original = club->daemon;
    const char *seat = club_token(club, "blue-1");
    const char *description = club_expect(club, 200, "GET", nullptr, nullptr)->text;
    const char *report = club_read(club, seat, "reports/1.txt");
    club->daemon = restored;
    ck_assert_str_eq(restored->operator_token, original->operator_token);
    ck_assert_str_eq(secret_of(club, restored->data, "gateway.token"),
                     secret_of(club, original->data, "gateway.token"));
    ck_assert_str_eq(club_expect(club, 200, "GET", nullptr, nullptr)->text, description);
    ck_assert_str_eq(club_read(club, seat, "reports/1.txt"), report);
    club_resolve(club, 2);
    ck_assert_str_eq(club_unit_text(club, 2, "II", "square"), "H2");
    ck_assert_int_eq(club_send(club, "blue-1", 3, 1, "I: HOLD")->status, 201);
    g_auto(Ran) verified = RUN(club_read(club, club->gm, "archive"), ETAPE, "verify", "-");
    ck_assert_msg(verified.status == 0, "%s", verified.err);
    club->daemon = original;
}

START_TEST(a_private_cluster_is_backed_up_running_or_stopped_and_never_overwritten)
{
    g_autoptr(Club) club = play_a_day();
    const char *file = new_path(club);
    expect(club, 0, "backup", shared_daemon.data, file, nullptr);
    GStatBuf made;
    ck_assert_int_eq(g_stat(file, &made), 0);
    ck_assert_int_eq(made.st_mode & 0777, 0600);
    assert_contains(expect(club, 1, "backup", shared_daemon.data, file, nullptr),
                    "overwrites nothing");

    g_auto(Daemon) restored = {.data = g_strdup(new_path(club))};
    expect(club, 0, "restore", restored.data, file, nullptr);
    DAEMON_START(&restored, nullptr);
    assert_plays_on(club, &restored);

    club->daemon = &restored;
    const char *latest_record = field_text(club_ask(club, 200, "GET", nullptr, nullptr), "record");
    daemon_signal(&restored, SIGTERM);
    assert_contains(expect(club, 1, "restore", restored.data, file, nullptr), "overwrites nothing");
    const char *later = new_path(club);
    expect(club, 0, "backup", restored.data, later, nullptr);
    ck_assert_int_eq(daemon_postgres(&restored), 0);
    g_auto(Ran) rows =
        RUN(nullptr, "sh", "-c", "tar -xOf $0 database.dump | pg_restore -f -", later);
    assert_contains(rows.out, latest_record);
}
END_TEST

/* The option for a new database, whose owner is no superuser and must give a password. */
static const char *new_database(Club *club, const Daemon *host, const char *name)
{
    static const char rules[] = "local all etape trust\nlocal all all scram-sha-256\n";
    g_file_set_contents_full(arena_printf(club->arena, "%s/pg/pg_hba.conf", host->data), rules, -1,
                             G_FILE_SET_CONTENTS_NONE, 0600, nullptr);
    g_autoptr(PGconn) sql = sql_connect(host);
    sql_run(sql, "SELECT pg_reload_conf(); CREATE USER %s PASSWORD 'a secret'", name);
    sql_run(sql, "CREATE DATABASE %s OWNER %s", name, name);
    return arena_printf(club->arena, "--database=postgresql://%s:a%%20secret@/%s?host=%s/pg", name,
                        name, host->data);
}

START_TEST(a_campaign_moves_to_an_outside_database_and_from_that_to_another)
{
    g_autoptr(Club) club = play_a_day();
    const char *first = new_database(club, &shared_daemon, "first");
    const char *second = new_database(club, &shared_daemon, "second");
    const char *files[] = {new_path(club), new_path(club)};
    const char *between = new_path(club);
    expect(club, 0, "backup", shared_daemon.data, files[0], nullptr);
    assert_contains(expect(club, 1, "backup", shared_daemon.data, files[1], first),
                    "nothing to back up");
    expect(club, 0, "restore", between, files[0], first);
    assert_contains(expect(club, 1, "restore", new_path(club), files[0], first),
                    "overwrites nothing");
    assert_contains(expect(club, 1, "backup", between, files[1], nullptr), "holds no database");
    g_auto(Daemon) serving = {.data = g_strdup(between)};
    DAEMON_START(&serving, first);
    expect(club, 0, "backup", between, files[1], first);

    g_auto(Daemon) restored = {.data = g_strdup(new_path(club))};
    expect(club, 0, "restore", restored.data, files[1], second);
    DAEMON_START(&restored, second);
    assert_plays_on(club, &restored);
}
END_TEST

START_TEST(a_damaged_backup_restores_nothing_and_a_newer_token_is_kept)
{
    static const char *const damages[][2] = {
        {"head -c 20000 $0 >$1", "could not be unpacked"},
        {"echo A letter >$1", "could not be unpacked"},
        {"cd $(dirname $1) && tar -xf $0 && truncate -s -200 *.dump && tar -cf $1 *.dump *.token",
         "pg_restore failed"},
    };
    g_autoptr(Club) club = play_a_day();
    const char *database = new_database(club, &shared_daemon, "third");
    const char *file = new_path(club);
    const char *data = new_path(club);
    assert_contains(expect(club, 1, "backup", data, file, nullptr), "Give the --data");
    ck_assert(!g_file_test(data, G_FILE_TEST_EXISTS) && !g_file_test(file, G_FILE_TEST_EXISTS));
    expect(club, 0, "backup", shared_daemon.data, file, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
        const char *damaged = new_path(club);
        g_auto(Ran) made = RUN(nullptr, "sh", "-c", damages[i][0], file, damaged);
        ck_assert_int_eq(made.status, 0);
        assert_contains(expect(club, 1, "restore", data, damaged, database), damages[i][1]);
        g_auto(Ran) left = RUN(nullptr, "ls", data);
        ck_assert_str_eq(left.out, "etape.lock\n");
    }
    g_file_set_contents(arena_printf(club->arena, "%s/admin.token", data), "newer", -1, nullptr);
    assert_contains(expect(club, 0, "restore", data, file, database), "admin.token is kept");
    ck_assert_str_eq(secret_of(club, data, "admin.token"), "newer");
}
END_TEST

Suite *suite_backup(void)
{
    Suite *suite = suite_create("backup");
    TCase *tests = suite_add_case(suite, "backup");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_private_cluster_is_backed_up_running_or_stopped_and_never_overwritten);
    tcase_add_test(tests, a_campaign_moves_to_an_outside_database_and_from_that_to_another);
    tcase_add_test(tests, a_damaged_backup_restores_nothing_and_a_newer_token_is_kept);
    return suite;
}
