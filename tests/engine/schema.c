/* The published schema says what the reader does, for every rule system. */
#include "server/base/schema.h"

#include "server/base/scenarios.h"
#include "tests/suites.h"
#include "tests/support/drafting.h"
#include "tests/support/process.h"

/* An object in a scenario, beside its schema. */
typedef struct {
    Arena *arena;
    json_t *scenario, *object;
    const json_t *schema;
    const char *place; /* as faults give it */
} Part;

static const char *place_of(const Part *part, const char *key)
{
    return arena_printf(part->arena, "%s%s%s", part->place, *part->place ? "." : "", key);
}

/* What the reader says while the field has this value, which is taken, or with nullptr is absent.
 */
static const char *faults_with(const Part *part, const char *key, json_t *value)
{
    g_autoptr(json_t) before = json_copy(part->object);
    if (value)
        json_object_set_new(part->object, key, value);
    else
        json_object_del(part->object, key);
    g_autofree char *faults = game_faults(part->scenario);
    json_object_clear(part->object);
    json_object_update(part->object, before);
    return arena_printf(part->arena, "\n%s\n", faults);
}

static const char *fault_with(const Part *part, const char *key, json_t *value)
{
    const char *start = arena_printf(part->arena, "\n%s: ", place_of(part, key));
    const char *fault = strstr(faults_with(part, key, value), start);
    fault = fault ? fault + strlen(start) : "";
    return arena_printf(part->arena, "%.*s", (int)strcspn(fault, "\n"), fault);
}

/* The reader answers a word that it does not know with all those that it does. */
static void assert_offers(const char *faults, const json_t *words)
{
    static const char lead[] = "\"qqqqqqqq\". Use ";
    assert_contains(faults, lead);
    const char *list = strstr(faults, lead) + strlen(lead);
    g_autofree char *line = g_strndup(list, strcspn(list, "."));
    g_auto(GStrv) offered = g_regex_split_simple(", | or ", line, 0, 0);
    g_autoptr(json_t) known = json_object();
    g_autoptr(json_t) described = json_object();
    for (char **word = offered; *word; word++)
        json_object_set_new(known, *word, json_true());
    for (size_t i = 0; i < json_array_size(words); i++)
        json_object_set_new(described, json_string_value(json_array_get(words, i)), json_true());
    assert_json_eq(known, described);
}

static json_t *list_of(json_int_t count, json_t *item)
{
    json_t *list = json_array();
    while (count-- > 0)
        json_array_append(list, item);
    json_decref(item);
    return list;
}

static void assert_bounds(const Part *part, const char *key, const json_t *field)
{
    json_int_t least = field_number(field, "minimum");
    json_int_t most = field_number(field, "maximum");
    assert_contains(fault_with(part, key, json_integer(least - 1)), "whole number");
    assert_lacks(fault_with(part, key, json_integer(least)), "whole number");
    if (!json_object_get(field, "maximum"))
        return;
    ck_assert_msg(*fault_with(part, key, json_integer(most + 1)), "%s", place_of(part, key));
    assert_lacks(fault_with(part, key, json_integer(most)), "whole number");
}

static void assert_length(const Part *part, const char *key, const json_t *field)
{
    json_int_t most = field_number(field, "maxLength");
    g_autofree char *text = g_strnfill(most + 1, 'q');
    const char *limit = arena_printf(part->arena, " %lld ", most);
    assert_contains(fault_with(part, key, json_string(text)), limit);
    assert_lacks(fault_with(part, key, json_string(text + 1)), limit);
}

static void assert_field(const Part *part, const char *key, const json_t *field)
{
    bool required = false;
    EACH_ITEM (name, part->schema, "required")
        required |= g_str_equal(json_string_value(name), key);
    const char *if_absent = fault_with(part, key, nullptr);
    ck_assert_msg(required == (strstr(if_absent, "missing") || strstr(if_absent, "at least one")),
                  "Without %s: \"%s\"", place_of(part, key), if_absent);
    ck_assert_msg(*fault_with(part, key, json_real(0.5)), "%s takes anything", place_of(part, key));
    ck_assert_msg(field_text(field, "description"), "%s has no help", place_of(part, key));

    if (field_is(field, "type", "integer"))
        assert_bounds(part, key, field);
    if (field_is(field, "type", "boolean"))
        assert_lacks(fault_with(part, key, json_false()), "true or false");
    if (json_object_get(field, "maxLength"))
        assert_length(part, key, field);
    if (json_object_get(field, "enum") && !g_str_equal(key, "rules"))
        assert_offers(fault_with(part, key, json_string("qqqqqqqq")),
                      json_object_get(field, "enum"));
    if (json_object_get(field, "maxItems") && field_number(field, "maxItems") <= UNITS_MAX)
        ck_assert_msg(
            *fault_with(part, key, list_of(field_number(field, "maxItems") + 1, json_string("."))),
            "%s may be longer", place_of(part, key));
}

/* The object that a field holds, or the first in its list. If there is none, one is put there. */
static Part *enter(const Part *part, const char *key, const json_t *field)
{
    const json_t *items = json_object_get(field, "items");
    if (!json_object_get(items ? items : field, "properties"))
        return nullptr;
    if (!json_object_get(part->object, key))
        json_object_set_new(part->object, key, json_pack(items ? "[{}]" : "{}"));
    json_t *value = json_object_get(part->object, key);
    Part inner = {part->arena, part->scenario, items ? json_array_get(value, 0) : value,
                  items ? items : field,
                  arena_printf(part->arena, "%s%s", place_of(part, key), items ? "[0]" : "")};
    return ARENA_COPY(part->arena, &inner, 1);
}

static void assert_agreement(json_t *scenario)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(json_t) schema = schema_for(schema_rules_of(scenario));
    GPtrArray *parts = arena_list(arena);
    g_ptr_array_add(parts, &(Part){arena, scenario, scenario, schema, ""});
    EACH (const Part, part, parts) {
        g_autoptr(json_t) names = json_array();
        const char *key = nullptr;
        json_t *field = nullptr;
        json_object_foreach (json_object_get(part->schema, "properties"), key, field) {
            json_array_append_new(names, json_string(key));
            assert_field(part, key, field);
            Part *inner = enter(part, key, field);
            if (inner)
                g_ptr_array_add(parts, inner);
        }
        assert_offers(faults_with(part, "qqqqqqqq", json_true()), names);
    }
    ck_assert_int_ge(parts->len, 8);
}

START_TEST(the_schema_and_the_reader_agree_on_every_field)
{
    g_auto(GStrv) names = scenarios_list();
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++) {
        g_autoptr(json_t) example = nullptr;
        for (char **name = names; *name && schema_rules_of(example) != *rules; name++) {
            json_decref(example);
            example = scenarios_built_in(*name, nullptr);
        }
        ck_assert_msg(schema_rules_of(example) == *rules, "%s has no scenario", (*rules)->name);
        /* A depot is read only in a town that has a side. */
        json_t *side = json_array_get(json_object_get(example, "sides"), 0);
        drafting_set(example, "map/towns/0/side", json_string(field_text(side, "id")));
        assert_agreement(example);
    }
}
END_TEST

START_TEST(a_validator_takes_the_schema_and_every_built_in_scenario)
{
    g_autofree char *folder = scratch_folder();
    g_auto(Ran) printed = RUN(nullptr, (BUILD_ROOT "/etape"), "scenario", "schema");
    g_autofree char *schema = drafting_save(folder, "schema.json", printed.out);
    g_autoptr(json_t) spoilt = scenarios_built_in("jaen", nullptr);
    drafting_change(spoilt, "{'units/0/infantry': 17, 'settings/raid': true}");
    g_autofree char *text = json_dumps(spoilt, 0);
    g_autofree char *spoilt_path = drafting_save(folder, "spoilt.json", text);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "/usr/bin/python3", "-m", "jsonschema", schema,
                            "--error-format={error.json_path};", "-i", spoilt_path, nullptr);
    g_auto(GStrv) names = scenarios_list();
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/rules/scenarios/%s.json", *name);
        g_strv_builder_add_many(builder, "-i", path, nullptr);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(Ran) ran = run_command(nullptr, (const char *const *)arguments);
    ck_assert_str_eq(ran.err, "$.settings;$.units[0].infantry;");
}
END_TEST

Suite *suite_schema(void)
{
    Suite *suite = suite_create("schema");
    TCase *tests = suite_add_case(suite, "schema");
    tcase_add_test(tests, the_schema_and_the_reader_agree_on_every_field);
    tcase_add_test(tests, a_validator_takes_the_schema_and_every_built_in_scenario);
    return suite;
}
