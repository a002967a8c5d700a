#include "rules/evacuation/forces.h"

#include "rules/core/codec.h"
#include "rules/core/routine.h"
#include "rules/evacuation/muster.h"
#include "rules/evacuation/verbs.h"

const UnitKind evacuation_kinds[KINDS] = {
    [SECTION] = {"section", "section", 'S', true, 2, EMBLEM_CROSS},
    [HQ] = {"hq", "HQ section", 'H', true, 2, EMBLEM_FLAG},
    [CAR] = {"car", "armoured car", 'A', true, 3, EMBLEM_TRACK},
    [TRUCK] = {"truck", "truck", 'T', true, 3, EMBLEM_WHEELS},
    [VAN] = {"van", "van", 'V', true, 3, EMBLEM_WHEELS},
    [CACHE] = {"cache", "cache", 'X', .range = 0},
};

static int weigh(const Unit *unit, const int *weights)
{
    int total = 0;
    for (Asset asset = 0; asset < ASSETS; asset++)
        total += weights[asset] * unit->stores[asset];
    return total;
}

int evacuation_spaces_used(const Scenario *scenario, const Unit *unit)
{
    return weigh(unit, settings_of(scenario)->spaces);
}

int evacuation_worth(const Scenario *scenario, const Unit *unit)
{
    return weigh(unit, settings_of(scenario)->points);
}

int evacuation_spaces(const Scenario *scenario, const Unit *unit)
{
    if (unit->kind == CACHE)
        return G_MAXINT;
    if (is_among(unit, TRUCKS))
        return settings_of(scenario)->truck_spaces;
    return unit->kind == SECTION ? settings_of(scenario)->section_spaces : 0;
}

bool evacuation_has_room(const Scenario *scenario, const Unit *unit, Asset asset)
{
    if ((unit->kind == SECTION && asset == INTERNEES) ||
        (unit->kind == VAN && !element_of(unit)->lent))
        return false;
    return evacuation_spaces_used(scenario, unit) + settings_of(scenario)->spaces[asset] <=
           evacuation_spaces(scenario, unit);
}

Square evacuation_exit(const Scenario *scenario, SideId side)
{
    TownId town = scenario->sides[side].traits[SIDE_EXIT];
    return town == NONE ? NONE : scenario->map.towns[town].square;
}

void evacuation_code_unit(Codec *codec, Unit *unit)
{
    Element *element = element_of(unit);
    codec_int(codec, &element->men);
    codec_int(codec, &element->guards);
    codec_index(codec, &element->morale, 0, MORALES);
    codec_bool(codec, &element->lent);
    codec_bool(codec, &element->captured);
    codec_int(codec, &element->waited);
}

Pace evacuation_pace(const Scenario *scenario, const Unit *unit)
{
    const Settings *settings = settings_of(scenario);
    const int *costs = settings->vehicle_costs;
    if (!is_among(unit, FOOT))
        return pace_within(settings->drive, costs[0], costs[1], costs[2]);
    bool hurries = routine_verb(unit) == VERB_RUN || routine_verb(unit) == VERB_CHARGE;
    return pace_within(hurries && unit_stores(unit) == 0 ? settings->run : settings->walk, 1, 1, 2);
}

int evacuation_strength(const Scenario *, const Unit *unit)
{
    return element_of(unit)->men + element_of(unit)->guards;
}

int evacuation_gauge(const Scenario *scenario, const Unit *unit, int)
{
    return evacuation_spaces_used(scenario, unit);
}

int evacuation_sight(const Scenario *scenario, const Unit *watcher)
{
    int sight = settings_of(scenario)->sight;
    if (is_among(watcher, FIGHTERS))
        return sight;
    return watcher->kind == CACHE && element_of(watcher)->guards == 0 ? 0 : MIN(sight, 1);
}

bool evacuation_notices(const Scenario *, const Unit *watcher, const Unit *)
{
    return watcher->kind != CACHE || element_of(watcher)->guards > 0;
}

static void add_clause(GString *text, int count, const char *one, const char *several)
{
    if (count > 0)
        g_string_append_printf(text, "%s%d %s", text->len ? ", " : "", count,
                               count == 1 ? one : several);
}

int evacuation_describe(Arena *arena, const Scenario *, const Unit *unit, Fact *facts)
{
    const Element *element = element_of(unit);
    g_autoptr(GString) load = g_string_new(nullptr);
    int count = 0;
    for (Asset asset = 0; asset < ASSETS; asset++) {
        const char *name = evacuation_unit_fields[asset].name;
        facts[count++] = (Fact){name, .number = unit->stores[asset]};
        add_clause(load, unit->stores[asset], evacuation_assets[asset], name);
    }
    add_clause(load, element->guards, "guard", "guards");
    facts[count++] = (Fact){"guards", .number = element->guards};
    if (load->len > 0)
        facts[count++] = (Fact){"makeup", .text = arena_text(arena, load->str)};
    if (is_among(unit, FOOT))
        facts[count++] = (Fact){"morale", .text = evacuation_morales[element->morale]};
    if (element->morale != STEADY)
        facts[count++] =
            (Fact){"trouble", .text = element->morale == JUMPY ? "JUMPY" : "SUPPRESSED"};
    if (unit->kind == VAN)
        facts[count++] = (Fact){"lent", element->lent, .is_switch = true};
    if (unit->kind == VAN && !element->lent)
        facts[count++] = (Fact){"doing", .text = "not yet lent"};
    else if (element->captured && is_among(unit, TRUCKS))
        facts[count++] = (Fact){"doing", .text = "driven with the HQ card"};
    return count;
}
