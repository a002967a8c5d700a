#include "server/base/schema.h"

#include "rules/core/words.h"
#include "server/base/embedded.h"
#include "server/base/text.h"

json_t *schema_part(const json_t *schema, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++) {
        schema = json_object_get(json_object_get(schema, "properties"), *step);
        if (json_object_get(schema, "items"))
            schema = json_object_get(schema, "items");
    }
    return (json_t *)schema;
}

json_t *schema_fields(const json_t *schema, const char *path)
{
    return json_object_get(schema_part(schema, path), "properties");
}

const RuleSystem *schema_find_rules(const char *typed)
{
    g_autoptr(Arena) scratch = arena_new();
    const char *name = words_tidy(scratch, typed ? typed : "");
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++)
        if (g_ascii_strcasecmp((*rules)->name, name) == 0)
            return *rules;
    return nullptr;
}

const RuleSystem *schema_rules_of(const json_t *document)
{
    return schema_find_rules(json_string_value(json_object_get(document, "rules")));
}

static json_t *word_list(const char *const *words)
{
    json_t *list = json_array();
    for (; *words; words++)
        json_array_append_new(list, json_string(*words));
    return list;
}

static json_t *reference_to(const char *what)
{
    return json_pack("{ss ss}", "type", "string", "x-refers", what);
}

static json_t *describe_value(const Field *field)
{
    switch (field->type) {
    case FIELD_NUMBER:
        return json_pack("{ss si si}", "type", "integer", "minimum", field->min, "maximum",
                         field->max);
    case FIELD_SWITCH:
        return json_pack("{ss}", "type", "boolean");
    case FIELD_CHOICE:
        g_assert(field->choices);
        return json_pack("{ss so}", "type", "string", "enum", word_list(field->choices));
    case FIELD_PLACE:
        return reference_to("place");
    case FIELD_TOWN:
        return reference_to("town");
    case FIELD_UNIT:
        return reference_to("unit");
    }
    g_assert_not_reached();
}

/* Takes `value`, and returns it. */
static json_t *add_field(json_t *fields, const char *name, const char *help, json_t *value)
{
    json_object_set_new(value, "description", json_sprintf("%s.", help));
    json_object_set_new(fields, name, value);
    return value;
}

static json_t *describe_setting(const Setting *setting)
{
    json_t *value =
        describe_value(&(Field){.type = setting->type, .min = setting->min, .max = setting->max});
    g_autoptr(json_t) defaults = json_array();
    for (int i = 0; i < setting->count; i++)
        json_array_append_new(defaults, setting->type == FIELD_SWITCH
                                            ? json_boolean(setting->defaults[i])
                                            : json_integer(setting->defaults[i]));
    if (setting->count > 1)
        return json_pack("{ss so si si sO}", "type", "array", "items", value, "minItems",
                         setting->count, "maxItems", setting->count, "default", defaults);
    json_object_set(value, "default", json_array_get(defaults, 0));
    return value;
}

static json_t *list_kinds(const RuleSystem *rules, unsigned kinds)
{
    json_t *names = json_array();
    for (int kind = 0; kind < rules->kind_count; kind++)
        if (kinds & SUBJECT(kind))
            json_array_append_new(names, json_string(rules->kinds[kind].name));
    return names;
}

static void add_declared(json_t *fields, const RuleSystem *rules, const Field *declared, int count)
{
    for (int i = 0; i < count; i++) {
        const Field *field = &declared[i];
        json_t *value = add_field(fields, field->name, field->help, describe_value(field));
        if (field->kinds)
            json_object_set_new(value, "x-kinds", list_kinds(rules, field->kinds));
    }
}

json_t *schema_for(const RuleSystem *rules)
{
    g_autoptr(GBytes) common = embedded_read("templates/schemas", "scenario.json");
    json_t *schema = text_parse_json(common, "The schema", nullptr);
    json_object_set_new(schema_part(schema, "rules"), "enum", json_pack("[s]", rules->name));
    json_object_set_new(schema_part(schema, "units/kind"), "enum", list_kinds(rules, ~0U));

    json_t *towns = schema_fields(schema, "map/towns");
    if (!rules->keeps_depots)
        json_object_del(towns, "depot");
    add_declared(towns, rules, rules->town_fields, rules->town_field_count);
    add_declared(schema_fields(schema, "sides"), rules, rules->side_fields,
                 rules->side_field_count);
    add_declared(schema_fields(schema, "seats"), rules, rules->seat_fields,
                 rules->seat_field_count);
    add_declared(schema_fields(schema, "units"), rules, rules->unit_fields,
                 rules->unit_field_count);

    json_t *settings = schema_fields(schema, "settings");
    if (!rules->tabletop_losses)
        json_object_del(settings, "battles");
    for (const Setting *setting = rules->settings; setting < rules->settings + rules->setting_count;
         setting++)
        add_field(settings, setting->name, setting->help, describe_setting(setting));
    return schema;
}

json_t *schema_published(void)
{
    json_t *names = json_array();
    json_t *cases = json_array();
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++) {
        json_array_append_new(names, json_string((*rules)->name));
        json_array_append_new(cases,
                              json_pack("{s{s{s{ss}}} so}", "if", "properties", "rules", "const",
                                        (*rules)->name, "then", schema_for(*rules)));
    }
    return json_pack("{ss ss ss s[s] s{s{so}} so}", "$schema",
                     "http://json-schema.org/draft-07/schema#", "title", "Étape scenario", "type",
                     "object", "required", "rules", "properties", "rules", "enum", names, "allOf",
                     cases);
}
