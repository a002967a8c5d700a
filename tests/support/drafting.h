/* Scenarios and their files, for the tests of what a GM writes. */
#pragma once

#include "tests/support/game.h"

/* JSON with ' for ". */
json_t *drafting_parse(const char *text);

/* Sets the value at a path such as "units/0/square". Takes `value`; nullptr takes the field out. */
void drafting_set(json_t *scenario, const char *path, json_t *value);

/* The same for each field of an object, in the form that drafting_parse reads. */
void drafting_change(json_t *scenario, const char *changes);

/* Writes a file, and returns its path. */
char *drafting_save(const char *folder, const char *name, const char *text);

#define assert_json_eq(actual, expected)                                                           \
    do {                                                                                           \
        g_autofree char *actual_ = json_dumps(actual, JSON_SORT_KEYS | JSON_ENCODE_ANY);           \
        g_autofree char *expected_ = json_dumps(expected, JSON_SORT_KEYS | JSON_ENCODE_ANY);       \
        ck_assert_pstr_eq(actual_, expected_);                                                     \
    } while (0)

/* `expected` is in the form that drafting_parse reads. */
#define assert_json_is(actual, expected)                                                           \
    do {                                                                                           \
        g_autoptr(json_t) parsed_ = drafting_parse(expected);                                      \
        assert_json_eq(actual, parsed_);                                                           \
    } while (0)
