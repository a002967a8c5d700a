#include "server/render/page_desk.h"

#include "rules/core/roster.h"

static json_t *describe_param(const Param *param)
{
    static const char *const types[] = {[PARAM_PLACES] = "places", [PARAM_PLACE] = "place",
                                        [PARAM_TOWN] = "town",     [PARAM_NUMBER] = "number",
                                        [PARAM_FLAG] = "flag",     [PARAM_CHOICE] = "choice"};
    json_t *choices = json_array();
    for (int i = 0; param->choices && param->choices[i]; i++)
        json_array_append_new(choices, json_string(param->choices[i]));
    return json_pack("{ss ss sb so}", "type", types[param->type], "keyword",
                     param->keyword ? param->keyword : "", "optional", param->optional, "choices",
                     choices);
}

static json_t *describe_verb(const Verb *verb)
{
    json_t *params = json_array();
    for (int i = 0; i < VERB_PARAMS_MAX && verb->params[i].type != PARAM_NONE; i++)
        json_array_append_new(params, describe_param(&verb->params[i]));
    return json_pack("{ss ss sb sb sb so}", "name", verb->name, "help", verb->help, "errand",
                     verb->role == VERB_ERRAND, "marches", verb->role == VERB_MARCHES, "aggressive",
                     verb->aggressive, "params", params);
}

static json_t *verbs_for(const RuleSystem *rules, unsigned subject)
{
    json_t *verbs = json_array();
    for (const Verb *verb = rules->verbs; verb < rules->verbs + rules->verb_count; verb++)
        if (verb->subjects & subject)
            json_array_append_new(verbs, describe_verb(verb));
    return verbs;
}

static json_t *list_subjects(const json_t *report, const Scenario *scenario)
{
    json_t *subjects = json_array();
    EACH_ITEM (unit, report, "units")
        if (field_is(unit, "seat", field_text(report, "seat")))
            json_array_append_new(
                subjects, json_pack("{ss ss ss ss sb sO*}", "id", field_text(unit, "id"), "name",
                                    field_text(unit, "name"), "kind", field_text(unit, "kind"),
                                    "square", field_text(unit, "square"), "commanded",
                                    field_kind(unit, scenario)->commanded, "barred",
                                    json_object_get(unit, "barred")));
    EACH_ITEM (depot, report, "depots")
        json_array_append_new(
            subjects, json_pack("{ss+ ss ss ss sb}", "id", field_text(depot, "town"), DEPOT_SUFFIX,
                                "name", field_text(depot, "town"), "kind", "depot", "square",
                                field_text(depot, "square"), "commanded", false));
    return subjects;
}

char *page_desk_data(const json_t *report, const Scenario *scenario)
{
    const RuleSystem *rules = scenario->rules;
    json_t *verbs = json_pack("{so}", "depot", verbs_for(rules, SUBJECT_TOWN));
    for (int kind = 0; kind < rules->kind_count; kind++)
        json_object_set_new(verbs, rules->kinds[kind].name, verbs_for(rules, SUBJECT(kind)));
    json_t *towns = json_object();
    json_t *hostile = json_array();
    EACH_ITEM (town, report, "towns") {
        json_object_set(towns, field_text(town, "square"), json_object_get(town, "town"));
        if (field_text(town, "side") && !field_is(town, "side", field_text(report, "side")))
            json_array_append(hostile, json_object_get(town, "square"));
    }
    EACH_ITEM (contact, report, "contacts")
        if (field_number(contact, "day") == field_number(report, "day"))
            json_array_append(hostile, json_object_get(contact, "square"));
    g_autoptr(json_t) data = json_pack(
        "{ss ss sI so so so so}", "campaign", field_text(report, "campaign"), "seat",
        field_text(report, "seat"), "day", field_number(report, "day") + 1, "subjects",
        list_subjects(report, scenario), "verbs", verbs, "towns", towns, "hostile", hostile);
    return json_dumps(data, JSON_COMPACT);
}
