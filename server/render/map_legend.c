#include "server/render/map_legend.h"

#include "server/render/map_ground.h"
#include "server/render/map_marks.h"
#include "server/render/svg.h"

enum { LEGEND_SIDES_MAX = 6 };

/* Files what has been drawn in `mark` under its meaning, and wipes it. */
static void explain(json_t *legend, GString *mark, const char *meaning)
{
    json_array_append_new(legend, json_pack("{ss ss}", "mark", mark->str, "meaning", meaning));
    g_string_truncate(mark, 0);
}

static const json_t *first_of_kind(const json_t *report, const char *list, const UnitKind *kind)
{
    EACH_ITEM (item, report, list)
        if (field_is(item, "kind", kind->name))
            return item;
    return nullptr;
}

/* Draws a kind as it is on this map, if it is there. */
static bool explain_kind(json_t *legend, GString *mark, const json_t *report,
                         const Scenario *scenario, const UnitKind *kind)
{
    const RuleSystem *rules = scenario->rules;
    const json_t *unit = first_of_kind(report, "units", kind);
    const json_t *example = unit ? unit : first_of_kind(report, "contacts", kind);
    if (!example)
        return false;
    g_autoptr(GString) meaning = g_string_new(kind->noun);
    Counter counter = {kind, field_side(scenario, example), .sighted = !unit,
                       .label = unit && kind->emblem == EMBLEM_NONE ? "I" : nullptr,
                       .rules = rules};
    for (int gauge = 0; unit && kind->commanded && gauge < rules->gauge_count; gauge++) {
        if (!rules->gauges[gauge].runs_out)
            continue;
        counter.readings[gauge] = 3;
        g_string_append_printf(meaning, "%s %s", gauge > 0 ? " and" : ", with its",
                               rules->gauges[gauge].name);
    }
    mark_counter(mark, counter);
    explain(legend, mark, meaning->str);
    return true;
}

static void explain_allies(json_t *legend, GString *mark, const json_t *report,
                           const Scenario *scenario)
{
    EACH_ITEM (unit, report, "units") {
        if (!field_is_allied(report, unit))
            continue;
        Counter counter = {field_kind(unit, scenario),      field_side(scenario, unit),
                           .label = field_text(unit, "id"), .rules = scenario->rules,
                           .readings = {NONE, NONE},        .allied = true};
        mark_counter(mark, counter);
        explain(legend, mark, "paler if an ally commands it");
        return;
    }
}

static bool has_ambushes(const RuleSystem *rules)
{
    for (int kind = 0; kind < rules->event_count; kind++)
        if (g_strcmp0(rules->events[kind].mark, "ambush") == 0)
            return true;
    return false;
}

static void explain_forces(json_t *legend, GString *mark, const json_t *report,
                           const Scenario *scenario)
{
    const RuleSystem *rules = scenario->rules;
    SideId own = MAX(field_side(scenario, report), 0);
    bool any = false;
    for (const UnitKind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        any |= explain_kind(legend, mark, report, scenario, kind);
    explain_allies(legend, mark, report, scenario);
    const json_t *contact = json_array_get(json_object_get(report, "contacts"), 0);
    if (contact) {
        mark_counter(mark, (Counter){rules->kinds, field_side(scenario, contact), .sighted = true});
        explain(legend, mark, "enemy; faded if not seen today");
    }
    if (json_array_size(json_object_get(report, "depots")) > 0) {
        mark_depot(mark, own, 5, true);
        explain(legend, mark, "depot, with its stock");
    }
    if (!any)
        return;
    svg(mark, "<g transform=\"translate(-16 2)\">");
    mark_march(mark, own, 48, 0, true);
    svg(mark, "</g>");
    explain(legend, mark, "the latest move");
    if (!has_ambushes(rules))
        return;
    mark_ambush(mark);
    explain(legend, mark, "ambush or raid");
}

json_t *map_legend(const json_t *report, const Scenario *scenario)
{
    json_t *legend = json_array();
    g_autoptr(GString) mark = g_string_new(nullptr);
    for (SideId side = 0; side < MIN(scenario->side_count, LEGEND_SIDES_MAX); side++) {
        g_autofree char *meaning =
            g_strconcat("town held by ", scenario->sides[side].name, nullptr);
        mark_town(mark, side);
        explain(legend, mark, meaning);
    }
    explain_forces(legend, mark, report, scenario);
    mark_battle(mark);
    explain(legend, mark, "battle");
    svg(mark, "<path transform=\"translate(-13-13)scale(.65)\" fill=\"url(#hills)\" d=\"M0 "
              "0h40v40H0z\"/>");
    explain(legend, mark, "difficult ground");
    svg(mark,
        "<path stroke=\"" MAP_WATER "\" stroke-width=\"9\" d=\"M0-13v26\"/><path stroke=\"" MAP_ROAD
        "\" stroke-width=\"4\" d=\"M-16 0h32\"/>");
    explain(legend, mark, "road and river");
    if (!field_text(report, "side"))
        return legend;
    if (scenario->rules->list_fed_squares) {
        svg(mark, "<path fill=\"#e2e0c0\" d=\"M-11-11h22v22h-22z\"/><path " MAP_REACH
                  " d=\"M-11-11h22v22h-22z\"/>");
        explain(legend, mark, scenario->rules->wording.reach);
    }
    svg(mark, "<path " MAP_FOG " d=\"M-11-11h22v22h-22z\"/>");
    explain(legend, mark, "out of sight");
    return legend;
}
