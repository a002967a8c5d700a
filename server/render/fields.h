/* Reading the fields of a JSON report, for those that render it. */
#pragma once

#include "rules/core/document.h"
#include "rules/core/system.h"

/* nullptr when absent or null. */
static inline const char *field_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline json_int_t field_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline bool field_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static inline bool field_is(const json_t *object, const char *key, const char *text)
{
    return g_strcmp0(field_text(object, key), text) == 0;
}

static inline Square field_square(const json_t *object)
{
    return square_parse(field_text(object, "square"));
}

/* The table entry for a unit's or a contact's kind. */
static inline const UnitKind *field_kind(const json_t *object, const Scenario *scenario)
{
    const UnitKind *kind = scenario->rules->kinds;
    while (!field_is(object, "kind", kind->name))
        kind++;
    return kind;
}

static inline SideId field_side(const Scenario *scenario, const json_t *thing)
{
    return field_text(thing, "side") ? scenario_find_side(scenario, field_text(thing, "side"))
                                     : NONE;
}

/* Whether a unit is of the reader's side, but another seat's. */
static inline bool field_is_allied(const json_t *report, const json_t *unit)
{
    return field_text(report, "seat") && !field_is(unit, "seat", field_text(report, "seat"));
}

static inline const char *side_name(const Scenario *scenario, const char *id)
{
    return scenario->sides[scenario_find_side(scenario, id)].name;
}

/* Visits the items of a list field, which may be absent. */
#define EACH_ITEM(item, object, key)                                                               \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (json_t *item##_list = json_object_get(object, key), *item;                            \
             ((item) = json_array_get(item##_list, item##_index)); item##_index++)
