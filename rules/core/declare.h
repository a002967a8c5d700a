/* Shorthand for the tables in which a rule system declares its settings, verbs and events. */
#pragma once

#include "rules/core/system.h"

/* clang-format off */

/* A member of the system's struct Settings. Several defaults make it a list. */
#define SETTING(field, field_type, least, most, words, ...)                                        \
    {.name = #field, .offset = offsetof(Settings, field),                                          \
     .count = G_N_ELEMENTS(((int[]){__VA_ARGS__})), .type = (field_type), .min = (least),          \
     .max = (most), .help = (words), .defaults = {__VA_ARGS__}}
#define SETTING_NUMBER(field, least, most, words, ...)                                             \
    SETTING(field, FIELD_NUMBER, least, most, words, __VA_ARGS__)
#define SETTING_SWITCH(field, words, on) SETTING(field, FIELD_SWITCH, 0, 1, words, on)

/* A list of choices. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* The parameters of verbs. */
#define PLACES {.type = PARAM_PLACES}
#define PLACE {.type = PARAM_PLACE}
#define OPTION(words) {PARAM_FLAG, words, .optional = true}

/* The fields of events. */
#define NUMBER(name) {name, VALUE_NUMBER}
#define MODIFIER(name) {name, VALUE_MODIFIER}
#define SQUARE(name) {name, VALUE_SQUARE}
#define TOWN(name) {name, VALUE_TOWN}
#define STORE(name) {name, VALUE_STORE}

/* clang-format on */
