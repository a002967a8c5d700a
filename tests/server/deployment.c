/* The files in deploy/, each given to the program that it is for. */
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/game.h"

#include <gio/gio.h>
#include <gio/gunixsocketaddress.h>
#include <glib/gstdio.h>
#include <signal.h>

#define ETAPE (BUILD_ROOT "/etape")
#define DEPLOY SOURCE_ROOT "/deploy/"
#define PROXY (SOURCE_ROOT "/tests/support/proxy")

/* What a command prints. It must succeed, and without a warning. */
#define OUTPUT(arena, ...) output_of(arena, RUN(nullptr, __VA_ARGS__))

static const char *output_of(Arena *arena, Ran finished)
{
    g_auto(Ran) ran = finished;
    ck_assert_msg(ran.status == 0 && !*ran.err, "%.1000s%.1000s", ran.out, ran.err);
    return arena_text(arena, ran.out);
}

static void assert_notice(GSocket *socket, const char *expected)
{
    char notice[64] = "";
    g_socket_receive(socket, notice, sizeof notice - 1, nullptr, nullptr);
    ck_assert_str_eq(notice, expected);
}

START_TEST(systemd_is_told_once_when_the_daemon_is_ready_and_when_it_stops)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *path = g_build_filename(folder, "notify", nullptr);
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_DATAGRAM, 0, nullptr);
    ck_assert(g_socket_bind(socket, address, false, nullptr) && chmod(path, 0777) == 0);
    g_setenv("NOTIFY_SOCKET", path, true);
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    assert_notice(socket, "READY=1");
    daemon_signal(&daemon, SIGTERM);
    assert_notice(socket, "STOPPING=1");
    ck_assert_int_eq(g_socket_condition_check(socket, G_IO_IN), 0);
}
END_TEST

START_TEST(systemd_accepts_the_unit_and_rates_it_as_confined)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *folder = scratch_folder();
    const char *unit = arena_printf(arena, "%s/etape.service", folder);
    g_file_set_contents(
        unit,
        OUTPUT(arena, "sed", ("s|@bindir@|" BUILD_ROOT "|"), (DEPLOY "systemd/etape.service.in")),
        -1, nullptr);
    OUTPUT(arena, "systemd-analyze", "verify", "--man=no", "--recursive-errors=no", unit);
    OUTPUT(arena, "systemd-analyze", "security", "--offline=yes", "--threshold=20", unit);
}
END_TEST

static GStrv complete(Arena *arena, const char *command, const char *typed)
{
    const char *words = OUTPUT(arena, "bash", "-c",
                               ("source \"$0\"; COMP_WORDS=(\"$1\" $2 \"$3\");"
                                "COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                                "_etape \"$1\" \"$3\"; printf %s \"${COMPREPLY[*]}\""),
                               (DEPLOY "completion.bash"), ETAPE, command, typed);
    return arena_own(arena, g_strsplit(words, " ", -1), (GDestroyNotify)g_strfreev);
}

static const char *const completions[][3] = {
    {"", "s", "serve simulate scenario sign"},
    {"serve", "--d", "--data --database --demo"},
    {"backup", "--", "--help --config --data --database --user"},
    {"backup", "", ""},
    {"campaign", "r", "replace report resolve rule rulings rollback resend reissue"},
    {"scenario", "", "check build units schema"},
    {"campaign show", "s", ""},
};

START_TEST(bash_completes_commands_verbs_and_options)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *offered =
        g_strjoinv(" ", complete(arena, completions[_i][0], completions[_i][1]));
    ck_assert_str_eq(offered, completions[_i][2]);
}
END_TEST

static const char *manual(Arena *arena, const char *page)
{
    return OUTPUT(arena, "env", "LC_ALL=C.UTF-8", "MANWIDTH=200", "man", "--warnings",
                  "--local-file", arena_printf(arena, BUILD_ROOT "/deploy/%s", page));
}

START_TEST(the_manual_has_every_command_with_its_options)
{
    g_autoptr(Arena) arena = arena_new();
    const char *page = manual(arena, "etape.1");
    for (char **command = complete(arena, "", ""); *command; command++) {
        const char *section = strstr(page, arena_printf(arena, "\n   etape %s [", *command));
        ck_assert_msg(section, "%s is not in the manual", *command);
        g_auto(GStrv) sections = g_strsplit(section + 1, "\n   etape ", 2);
        /* The first is --help. */
        for (char **option = complete(arena, *command, "--") + 1; *option; option++)
            assert_contains(sections[0], *option);
    }
}
END_TEST

START_TEST(every_setting_is_in_the_example_file_and_the_references)
{
    g_autoptr(Arena) arena = arena_new();
    const char *page = manual(arena, "etape.conf.5");
    const char *settings = OUTPUT(arena, "sed", "-E", "s/^#([a-z])/\\1/", (DEPLOY "etape.conf"));
    g_autofree char *guide = read_text(SOURCE_ROOT "/docs/serving.md");
    /* The first two are --help and --config. */
    for (char **option = complete(arena, "serve", "--") + 2; *option; option++) {
        assert_contains(page, arena_printf(arena, " %s = ", *option + 2));
        assert_contains(settings, arena_printf(arena, "\n%s = ", *option + 2));
        assert_contains(guide, arena_printf(arena, "| `%s", *option));
    }
    /* The address is looked at only when the whole file has been accepted. */
    g_auto(Ran) ran = RUN(settings, ETAPE, "serve", "--config=/dev/stdin", "--listen=nowhere",
                          ("--templates=" SOURCE_ROOT "/templates"), "--mail-ca=/dev/null");
    assert_contains(ran.err, "\"nowhere\" is not HOST:PORT");
}
END_TEST

/* Each of these folders is installed whole, and apart from the rest of the checkout. */
static const char *const documented[] = {SOURCE_ROOT "/docs", SOURCE_ROOT "/client-examples"};

START_TEST(installed_pages_link_only_to_what_is_installed_beside_them)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRegex) link = g_regex_new("\\]\\((?!http)([^)#]+)", 0, 0, nullptr);
    g_autoptr(GDir) folder = g_dir_open(documented[_i], 0, nullptr);
    int pages = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".md"))
            continue;
        pages++;
        g_autofree char *text = read_text(arena_printf(arena, "%s/%s", documented[_i], name));
        g_autoptr(GMatchInfo) match = nullptr;
        for (g_regex_match(link, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, nullptr)) {
            g_autofree char *target = g_match_info_fetch(match, 1);
            const char *path = arena_printf(arena, "%s/%s", documented[_i], target);
            ck_assert_msg(!strstr(target, "..") && g_file_test(path, G_FILE_TEST_EXISTS),
                          "%s links to %s", name, target);
        }
    }
    ck_assert_int_gt(pages, 0);
}
END_TEST

/* Made outside the test's own process, so that nginx is stopped however the test ends. */
static char *proxy_folder;

static void make_proxy_folder(void)
{
    proxy_folder = scratch_folder();
}

static void stop_proxy(void)
{
    g_auto(Ran) stopped = RUN(nullptr, PROXY, "stop", proxy_folder);
    fputs(stopped.status ? stopped.err : "", stderr);
    g_free(proxy_folder);
}

/* The answer with its headers, as a browser that keeps cookies gets it. */
#define BROWSE(...)                                                                                \
    OUTPUT(arena, "curl", "--silent", "--show-error", "--include", "--noproxy", "*", "--cacert",   \
           arena_printf(arena, "%s/fullchain.pem", proxy_folder), "--cookie", jar, "--cookie-jar", \
           jar, __VA_ARGS__)

START_TEST(a_player_signs_in_through_nginx_whose_logs_keep_no_secret)
{
    g_autoptr(Arena) arena = arena_new();
    const char *jar = arena_printf(arena, "%s/cookies", proxy_folder);
    const char *site = OUTPUT(arena, PROXY, "prepare", proxy_folder);
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--public-url", site);
    OUTPUT(arena, PROXY, "start", proxy_folder, daemon.url + strlen("http://"));
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    const char *link = field_text(find_item(club->created, "seats", "id", "blue-1"), "invite_url");

    assert_contains(BROWSE(link), "strict-transport-security");
    assert_contains(BROWSE("--header", "Origin: https://elsewhere.example", "--data", "", link),
                    "HTTP/2 403");
    const char *welcome = BROWSE("--header", arena_printf(arena, "Origin: %s", site), "--referer",
                                 link, "--location", "--data", "", link);
    assert_contains(welcome, "; Secure");
    assert_contains(welcome, "HTTP/2 200");
    assert_contains(welcome, "Astorga");

    /* Larger than nginx takes by default, so only the daemon could have answered these. */
    const char *large = arena_printf(arena, "@%s/large", proxy_folder);
    OUTPUT(arena, "truncate", "--size=2M", large + 1);
    const char *bearer = arena_printf(arena, "Authorization: Bearer %s", daemon.operator_token);
    for (const char **path = (const char *[]){"campaigns", "archives", nullptr}; *path; path++)
        assert_contains(BROWSE("--header", bearer, "--data-binary", large,
                               arena_printf(arena, "%s/api/v1/%s", site, *path)),
                        "application/problem+json");

    daemon_signal(&daemon, SIGTERM);
    assert_contains(BROWSE(link), "HTTP/2 502");
    const char *logs = OUTPUT(arena, "sh", "-c", "cat $0/*.log", proxy_folder);
    assert_contains(logs, "POST \"/invite/-\" 403");
    assert_lacks(logs, strrchr(link, '/'));
}
END_TEST

Suite *suite_deployment(void)
{
    Suite *suite = suite_create("deployment");
    TCase *tests = suite_add_case(suite, "deployment");
    tcase_add_test(tests, systemd_is_told_once_when_the_daemon_is_ready_and_when_it_stops);
    tcase_add_test(tests, systemd_accepts_the_unit_and_rates_it_as_confined);
    tcase_add_loop_test(tests, bash_completes_commands_verbs_and_options, 0,
                        G_N_ELEMENTS(completions));
    tcase_add_test(tests, the_manual_has_every_command_with_its_options);
    tcase_add_test(tests, every_setting_is_in_the_example_file_and_the_references);
    tcase_add_loop_test(tests, installed_pages_link_only_to_what_is_installed_beside_them, 0,
                        G_N_ELEMENTS(documented));
    TCase *proxy = suite_add_case(suite, "proxy");
    tcase_add_unchecked_fixture(proxy, make_proxy_folder, stop_proxy);
    tcase_add_test(proxy, a_player_signs_in_through_nginx_whose_logs_keep_no_secret);
    return suite;
}
