/* The daemon starting, stopping and outliving its database's troubles. */
#include "tests/suites.h"
#include "tests/support/club.h"

#include <glib/gstdio.h>
#include <signal.h>

#define ETAPE (BUILD_ROOT "/etape")

static const int stop_signals[] = {SIGTERM, SIGINT, SIGKILL};

START_TEST(a_restart_loses_nothing)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    club_enrol(club, "blue-1");
    club_send(club, "blue-1", 1, 1, "I: MOVE P2");
    club_resolve(club, 1);
    const Answer *receipt = club_send(club, "blue-1", 2, 1, "II: MOVE H2");
    const char *before = club_expect(club, 200, "GET", nullptr, nullptr)->text;
    const char *report =
        club_expect(club, 200, "GET reports/1.txt", club_token(club, "blue-1"), nullptr)->text;
    g_autofree char *operator_token = g_strdup(daemon.operator_token);

    int status = daemon_signal(&daemon, stop_signals[_i]);
    if (stop_signals[_i] != SIGKILL) {
        ck_assert_int_eq(status, 0);
        ck_assert_int_eq(daemon_postgres(&daemon), 0);
    }
    DAEMON_START(&daemon, nullptr);
    ck_assert_str_eq(daemon.operator_token, operator_token);
    ck_assert_str_eq(club_expect(club, 200, "GET", nullptr, nullptr)->text, before);
    ck_assert_str_eq(
        club_expect(club, 200, "GET reports/1.txt", club_token(club, "blue-1"), nullptr)->text,
        report);
    ck_assert_str_eq(field_text(club_send(club, "blue-1", 2, 1, "II: MOVE H2")->json, "receipt"),
                     field_text(receipt->json, "receipt"));
    club_resolve(club, 2);
    ck_assert_str_eq(club_unit_text(club, 2, "I", "square"), "G2");
    ck_assert_str_eq(club_unit_text(club, 2, "II", "square"), "H2");
}
END_TEST

START_TEST(a_kill_before_the_commit_leaves_the_day_to_be_resolved_once)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    g_autoptr(PGconn) blocker = sql_connect(&daemon);
    g_autoptr(PGconn) watcher = sql_connect(&daemon);
    sql_run(blocker, "BEGIN; LOCK views IN SHARE MODE");
    club_set_deadline(club, 0);
    WAIT_UNTIL(sql_run(watcher,
                       "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'") > 0);
    daemon_signal(&daemon, SIGKILL);
    WAIT_UNTIL(daemon_postgres(&daemon) == 0);

    DAEMON_START(&daemon, nullptr);
    WAIT_UNTIL(club_open_day(club) == 2);
    g_autoptr(PGconn) sql = sql_connect(&daemon);
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM days"), 2);
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM views"), 6);
}
END_TEST

START_TEST(lost_connections_and_a_dead_server_are_replaced)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    g_autoptr(PGconn) sql = sql_connect(&daemon);
    ck_assert_int_gt(sql_run(sql,
                             "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity"
                             " WHERE application_name = 'etape'"),
                     0);
    club_resolve(club, 1);

    GPid first = daemon_postgres(&daemon);
    kill(first, SIGQUIT);
    WAIT_UNTIL(daemon_postgres(&daemon) != first &&
               club_call(club, "GET /healthz", nullptr, nullptr)->status == 200);
    ck_assert_int_eq(club_open_day(club), 2);
}
END_TEST

START_TEST(while_an_outside_database_is_down_clients_are_told_to_retry)
{
    g_auto(Daemon) host = {};
    DAEMON_START(&host, nullptr);
    g_autofree char *database = daemon_database(&host, "postgres");
    g_auto(Daemon) guest = {};
    DAEMON_START(&guest, "--database", database);
    ck_assert_int_eq(daemon_postgres(&guest), 0);
    g_autoptr(Club) club = club_new(&guest, "long-road");
    daemon_signal(&host, SIGTERM);
    assert_contains(club_expect(club, 503, "GET", nullptr, nullptr)->headers, "Retry-After");
    club_expect(club, 503, "GET /healthz", nullptr, nullptr);
    DAEMON_START(&host, nullptr);
    club_resolve(club, 1);

    g_autoptr(PGconn) sql = sql_connect(&host);
    sql_run(sql, "INSERT INTO migrations VALUES (999, 'from the future')");
    g_autofree char *folder = scratch_folder();
    g_setenv("ASAN_OPTIONS", "detect_leaks=0", true);
    g_auto(Ran) older = RUN(nullptr, ETAPE, "serve", "--listen=127.0.0.1:0", "--user=nobody",
                            "--data", folder, "--database", database);
    ck_assert_int_eq(older.status, 1);
    assert_contains(older.err, "newer version");
}
END_TEST

START_TEST(it_never_serves_as_root_and_keeps_its_folder_private)
{
    g_auto(Daemon) daemon = {.keeps_user = true};
    for (int start = 0; start < 2; start++) {
        DAEMON_START(&daemon, nullptr);
        g_autofree char *token_path = g_build_filename(daemon.data, "admin.token", nullptr);
        g_autofree char *status_path = g_strdup_printf("/proc/%d/status", daemon.pid);
        g_autofree char *status = read_text(status_path);
        GStatBuf folder;
        GStatBuf token;
        ck_assert(g_stat(daemon.data, &folder) == 0 && g_stat(token_path, &token) == 0);
        ck_assert_int_ne(folder.st_uid, 0);
        ck_assert_int_eq(folder.st_mode & 0777, 0700);
        ck_assert_int_eq(token.st_mode & 0777, 0600);
        g_autofree char *ids =
            g_strdup_printf("Uid:\t%u\t%u\t%u", folder.st_uid, folder.st_uid, folder.st_uid);
        assert_contains(status, ids);
        g_autoptr(PGconn) sql = sql_connect(&daemon);
        ck_assert_int_eq(sql_run(sql, "SELECT length(current_setting('listen_addresses'))"), 0);
        ck_assert_int_eq(daemon_signal(&daemon, SIGTERM), 0);
    }
}
END_TEST

START_TEST(it_leaves_alone_a_folder_that_is_not_its_own)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *file = g_build_filename(folder, "letters", nullptr);
    g_file_set_contents(file, "", 0, nullptr);
    chmod(folder, 0555);
    g_auto(Ran) ran = RUN(nullptr, ETAPE, "serve", "--listen=127.0.0.1:0", "--data", folder);
    GStatBuf after;
    ck_assert_int_eq(g_stat(folder, &after), 0);
    chmod(folder, 0755);
    ck_assert_int_eq(ran.status, 1);
    assert_contains(ran.err, folder);
    ck_assert_int_eq(after.st_uid, geteuid());
}
END_TEST

START_TEST(a_second_daemon_cannot_have_the_folder_or_the_port)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_setenv("ASAN_OPTIONS", "detect_leaks=0", true);
    g_auto(Ran) same_folder =
        RUN(nullptr, ETAPE, "serve", "--listen=127.0.0.1:0", "--data", daemon.data);
    g_auto(Ran) same_port = RUN(nullptr, ETAPE, "serve", "--listen", daemon.url + strlen("http://"),
                                "--data", daemon.data);
    assert_contains(same_folder.err, "Another daemon is using");
    assert_contains(same_port.err, "--listen");
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    club_resolve(club, 1);
}
END_TEST

START_TEST(an_option_beats_the_environment_which_beats_the_file)
{
    static const char *const expected[] = {"https://file.example/invite/",
                                           "https://variable.example/invite/",
                                           "https://option.example/invite/"};
    g_autofree char *folder = scratch_folder();
    g_autofree char *path = g_build_filename(folder, "etape.conf", nullptr);
    g_file_set_contents(path,
                        "\xEF\xBB\xBF# Ours\r\npublic-url = https://file.example/  # for now\r\n",
                        -1, nullptr);
    chmod(path, 0644);
    if (_i >= 1)
        g_setenv("ETAPE_PUBLIC_URL", "https://variable.example", true);
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--config", path,
                 _i == 2 ? "--public-url=https://option.example" : nullptr);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    assert_contains(field_text(club->created, "gm_url"), expected[_i]);
}
END_TEST

START_TEST(a_cluster_of_a_version_that_is_not_installed_is_left_alone)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    daemon_signal(&daemon, SIGTERM);
    g_autofree char *version = g_build_filename(daemon.data, "pg", "PG_VERSION", nullptr);
    g_file_set_contents_full(version, "9\n", -1, G_FILE_SET_CONTENTS_NONE, 0600, nullptr);
    g_setenv("ASAN_OPTIONS", "detect_leaks=0", true);
    /* With another version on the PATH, as there is on most systems but Debian. */
    g_auto(Ran) ran = RUN(nullptr, "sh", "-c",
                          ("PATH=$(pg_config --bindir):$PATH "
                           "exec \"$0\" serve --listen=127.0.0.1:0 --data \"$1\""),
                          ETAPE, daemon.data);
    ck_assert_int_eq(ran.status, 1);
    assert_contains(ran.err, "needs PostgreSQL 9, which is not installed");
}
END_TEST

Suite *suite_lifecycle(void)
{
    Suite *suite = suite_create("lifecycle");
    TCase *tests = suite_add_case(suite, "lifecycle");
    tcase_add_loop_test(tests, a_restart_loses_nothing, 0, G_N_ELEMENTS(stop_signals));
    tcase_add_test(tests, a_kill_before_the_commit_leaves_the_day_to_be_resolved_once);
    tcase_add_test(tests, lost_connections_and_a_dead_server_are_replaced);
    tcase_add_test(tests, while_an_outside_database_is_down_clients_are_told_to_retry);
    tcase_add_test(tests, it_never_serves_as_root_and_keeps_its_folder_private);
    tcase_add_test(tests, it_leaves_alone_a_folder_that_is_not_its_own);
    tcase_add_test(tests, a_cluster_of_a_version_that_is_not_installed_is_left_alone);
    tcase_add_test(tests, a_second_daemon_cannot_have_the_folder_or_the_port);
    tcase_add_loop_test(tests, an_option_beats_the_environment_which_beats_the_file, 0, 3);
    return suite;
}
