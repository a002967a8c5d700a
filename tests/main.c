/*
 * Runs every suite, several at once, or with CK_RUN_SUITE or CK_RUN_CASE set, just that one. With
 * --mail-servers, it runs instead the suite that needs root.
 */
#include "server/base/text.h"
#include "tests/suites.h"
#include "tests/support/process.h"

#include <curl/curl.h>
#include <sodium.h>

enum { HANG_SECONDS = 180, MESSAGE_BYTES = 64 * 1024 };

TCase *suite_add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, HANG_SECONDS);
    suite_add_tcase(suite, tests);
    return tests;
}

/* They start from the last, so the slowest come at the end. */
static Suite *(*const suites[])(void) = {
    suite_caretaker, suite_cases,      suite_despatch,    suite_effort,      suite_fog,
    suite_mechanics, suite_properties, suite_review,      suite_rulings,     suite_scenarios,
    suite_schema,    suite_sheets,     suite_systems,     suite_unit_tables, suite_writing,
    suite_api,       suite_backup,     suite_browsing,    suite_commands,    suite_corpus,
    suite_crowds,    suite_daemons,    suite_deployment,  suite_desk,        suite_drafts,
    suite_editing,   suite_games,      suite_gm_browsing, suite_intake,      suite_lifecycle,
    suite_mail_in,   suite_mail_out,   suite_monitoring,  suite_nightly,     suite_openapi,
    suite_outages,   suite_pages,      suite_proof,       suite_roles,       suite_schedule,
    suite_stored,
};

typedef struct {
    int passed, failed;
} Score;

static Score run_here(SRunner *runner)
{
    scratch_create();
    srunner_run_all(runner, CK_ENV);
    Score score = {srunner_ntests_run(runner) - srunner_ntests_failed(runner),
                   srunner_ntests_failed(runner)};
    srunner_free(runner);
    scratch_remove();
    return score;
}

/* A suite that crashes, or that leaks under a sanitizer, may count no failure itself. */
static void run_apart(void *number, void *context)
{
    Score *total = context;
    g_autofree char *index = g_strdup_printf("%d", GPOINTER_TO_INT(number) - 1);
    const char *arguments[] = {(BUILD_ROOT "/tests/etape-tests"), "--suite", index, nullptr};
    g_autoptr(GTimer) timer = g_timer_new();
    g_autofree char *output = nullptr;
    int status = -1;
    g_spawn_sync(nullptr, (char **)arguments, nullptr, G_SPAWN_DEFAULT, nullptr, nullptr, &output,
                 nullptr, &status, nullptr);
    char *last = output ? strrchr(g_strchomp(output), '\n') : nullptr;
    Score score = {};
    if (last && strstr(last, " passed, ")) {
        score = (Score){(int)g_ascii_strtoll(last, nullptr, 10),
                        (int)g_ascii_strtoll(strchr(last, ',') + 1, nullptr, 10)};
        *last = '\0';
    }
    printf("%s (%.0f s)\n", output ? output : "A suite could not be started.",
           g_timer_elapsed(timer, nullptr));
    fflush(stdout);
    g_atomic_int_add(&total->passed, score.passed);
    g_atomic_int_add(&total->failed, MAX(score.failed, status != 0));
}

/* The server's suites spend much of their time waiting, so there is one more than processors. */
static Score run_all_apart(void)
{
    Score total = {};
    GThreadPool *pool =
        g_thread_pool_new(run_apart, &total, (int)g_get_num_processors() + 1, true, nullptr);
    for (int number = G_N_ELEMENTS(suites); number > 0; number--)
        g_thread_pool_push(pool, GINT_TO_POINTER(number), nullptr);
    g_thread_pool_free(pool, false, true);
    return total;
}

static Score run(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--mail-servers"))
        return run_here(srunner_create(suite_mail_servers()));
    if (argc == 3 && g_str_equal(argv[1], "--suite"))
        return run_here(srunner_create(
            suites[g_ascii_strtoull(argv[2], nullptr, 10) % G_N_ELEMENTS(suites)]()));
    if (!g_getenv("CK_RUN_SUITE") && !g_getenv("CK_RUN_CASE"))
        return run_all_apart();
    SRunner *runner = srunner_create(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(suites); i++)
        srunner_add_suite(runner, suites[i]());
    return run_here(runner);
}

int main(int argc, char **argv)
{
    if (sodium_init() < 0 || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return EXIT_FAILURE;
    text_init();
    check_set_max_msg_size(MESSAGE_BYTES);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);

    Score score = run(argc, argv);
    printf("%d passed, %d failed\n", score.passed, score.failed);
    return score.failed > 0 || score.passed == 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
