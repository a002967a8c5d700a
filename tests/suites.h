/* Every suite, and what all tests use. */
#pragma once

#include "rules/core/document.h"

#include <check.h>

Suite *suite_caretaker(void);
Suite *suite_cases(void);
Suite *suite_despatch(void);
Suite *suite_effort(void);
Suite *suite_fog(void);
Suite *suite_mechanics(void);
Suite *suite_properties(void);
Suite *suite_review(void);
Suite *suite_rulings(void);
Suite *suite_scenarios(void);
Suite *suite_schema(void);
Suite *suite_sheets(void);
Suite *suite_systems(void);
Suite *suite_unit_tables(void);
Suite *suite_writing(void);
Suite *suite_api(void);
Suite *suite_backup(void);
Suite *suite_browsing(void);
Suite *suite_commands(void);
Suite *suite_corpus(void);
Suite *suite_crowds(void);
Suite *suite_daemons(void);
Suite *suite_deployment(void);
Suite *suite_desk(void);
Suite *suite_drafts(void);
Suite *suite_editing(void);
Suite *suite_games(void);
Suite *suite_gm_browsing(void);
Suite *suite_intake(void);
Suite *suite_lifecycle(void);
Suite *suite_mail_in(void);
Suite *suite_mail_out(void);
Suite *suite_mail_servers(void);
Suite *suite_monitoring(void);
Suite *suite_nightly(void);
Suite *suite_openapi(void);
Suite *suite_outages(void);
Suite *suite_pages(void);
Suite *suite_proof(void);
Suite *suite_roles(void);
Suite *suite_schedule(void);
Suite *suite_stored(void);

/* Adds a test case with a time limit that only a hang would reach. */
TCase *suite_add_case(Suite *suite, const char *name);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole_ = (text);                                                               \
        ck_assert_msg(whole_ && strstr(whole_, part), "\"%s\" is not in: %.1500s", part, whole_);  \
    } while (0)

#define assert_lacks(text, part)                                                                   \
    ck_assert_msg(!strstr(text, part), "\"%s\" is in: %.1500s", part, text)

#define assert_no_error(error) ck_assert_msg(!(error), "%s", (error) ? (error)->message : "")
