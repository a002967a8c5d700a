/*
 * Runs every suite, or with CK_RUN_SUITE or CK_RUN_CASE set, just that one. With --mail-servers, it
 * runs instead the suite that needs root.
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

int main(int argc, char **argv)
{
    static Suite *(*const suites[])(void) = {
        suite_caretaker, suite_cases,       suite_despatch, suite_effort,      suite_fog,
        suite_mechanics, suite_properties,  suite_review,   suite_rulings,     suite_scenarios,
        suite_schema,    suite_sheets,      suite_systems,  suite_unit_tables, suite_api,
        suite_backup,    suite_browsing,    suite_commands, suite_corpus,      suite_crowds,
        suite_daemons,   suite_deployment,  suite_desk,     suite_drafts,      suite_editing,
        suite_games,     suite_gm_browsing, suite_intake,   suite_lifecycle,   suite_mail_in,
        suite_mail_out,  suite_monitoring,  suite_nightly,  suite_openapi,     suite_outages,
        suite_pages,     suite_proof,       suite_roles,    suite_schedule,    suite_stored,
    };
    if (sodium_init() < 0 || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return EXIT_FAILURE;
    text_init();
    check_set_max_msg_size(MESSAGE_BYTES);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);

    scratch_create();
    bool mail_servers = argc > 1 && g_str_equal(argv[1], "--mail-servers");
    SRunner *runner = srunner_create(mail_servers ? suite_mail_servers() : NULL);
    for (size_t i = 0; !mail_servers && i < G_N_ELEMENTS(suites); i++)
        srunner_add_suite(runner, suites[i]());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    int run = srunner_ntests_run(runner);
    srunner_free(runner);
    scratch_remove();
    printf("%d passed, %d failed\n", run - failed, failed);
    return failed > 0 || run == 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
