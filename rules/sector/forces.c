#include "rules/sector/forces.h"

#include "rules/core/advance.h"
#include "rules/core/codec.h"

#define FIGHTERS (LINE_TROOPS | SUBJECT(ARTILLERY) | SUBJECT(HELICOPTER))

/* clang-format off */
const UnitKind sector_kinds[KINDS] = {
    [INFANTRY] = {"infantry", "infantry unit", 'I', true, 2, EMBLEM_CROSS},
    [ARMOUR] = {"armour", "armoured unit", 'T', true, 4, EMBLEM_TRACK},
    [ARTILLERY] = {"artillery", "artillery unit", 'G', true, 2, EMBLEM_BALL},
    [ANTI_AIRCRAFT] = {"anti_aircraft", "anti-aircraft unit", 'A', true, 3, EMBLEM_DOME},
    [HELICOPTER] = {"helicopter", "helicopter unit", 'R', true, 6, EMBLEM_ROTOR},
    [HQ] = {"hq", "headquarters", 'H', true, 3, EMBLEM_FLAG},
    [LOGISTICS] = {"logistics", "logistics unit", 'L', true, 3, EMBLEM_WHEELS},
};

const Field sector_unit_fields[UNIT_FIELDS] = {
    [UNIT_SIZE] = {"size", FIELD_NUMBER, 1, 99, .kinds = ALL_KINDS,
        .help = "Its size; a battalion is 3"},
    [UNIT_ATTACK] = {"attack", FIELD_NUMBER, 0, DIE_MAX, .kinds = FIGHTERS,
        .help = "The faces of its attack die"},
    [UNIT_DEFENCE] = {"defence", FIELD_NUMBER, 0, DIE_MAX, .kinds = ALL_KINDS,
        .help = "What an attack must beat"},
    [UNIT_MOVE] = {"move", FIELD_NUMBER, 0, DIE_MAX, .kinds = ALL_KINDS,
        .help = "Movement points a turn"},
    [UNIT_PRIORITY] = {"priority", FIELD_NUMBER, 1, PRIORITY_LAST,
        .kinds = ALL_KINDS & ~SUBJECT(HQ), .help = "Its claim on a crowded HQ; 1 comes first"},
    [UNIT_MECHANISED] = {"mechanised", FIELD_SWITCH, .kinds = SUBJECT(ARTILLERY),
        .help = "It pays no movement to fire"},
    [UNIT_SUPPRESSED] = {"suppressed", FIELD_SWITCH, .kinds = ALL_KINDS,
        .help = "It cannot move on its next turn"},
};

const Field sector_town_fields[TOWN_FIELDS] = {
    [TOWN_CITY] = {"city", FIELD_SWITCH,
        .help = "It supplies its sector while a road joins it to the capital; true unless said"},
    [TOWN_AIRFIELD] = {"airfield", FIELD_SWITCH, .help = "Helicopters strike from it"},
};

const Field sector_side_fields[SIDE_FIELDS] = {
    [SIDE_CAPITAL] = {"capital", FIELD_TOWN, .help = "The town from which its cities are supplied"},
};
/* clang-format on */

static Profile usual_profile(const Settings *settings, Kind kind)
{
    const Profile profiles[KINDS] = {
        [INFANTRY] = settings->infantry,     [ARMOUR] = settings->armour,
        [ARTILLERY] = settings->artillery,   [ANTI_AIRCRAFT] = settings->anti_aircraft,
        [HELICOPTER] = settings->helicopter, [HQ] = settings->hq,
        [LOGISTICS] = settings->logistics,
    };
    return profiles[kind];
}

static void take_values(Formation *formation, const int *values)
{
    formation->size = given_or(values[UNIT_SIZE], formation->size);
    formation->profile = (Profile){given_or(values[UNIT_ATTACK], formation->profile.attack),
                                   given_or(values[UNIT_DEFENCE], formation->profile.defence),
                                   given_or(values[UNIT_MOVE], formation->profile.move)};
    formation->priority = given_or(values[UNIT_PRIORITY], formation->priority);
    formation->mechanised = given_or(values[UNIT_MECHANISED], formation->mechanised);
    formation->suppressed = given_or(values[UNIT_SUPPRESSED], formation->suppressed);
}

void sector_muster(World *world, Unit *unit, const int *values, const Node *)
{
    const Settings *settings = settings_of(world->scenario);
    Formation *formation = formation_of(unit);
    formation->size = settings->battalion_size;
    formation->profile = usual_profile(settings, unit->kind);
    formation->priority = PRIORITY_USUAL;
    take_values(formation, values);
}

void sector_amend(Day *day, Unit *unit, const Unit *, const int *values, const Node *node)
{
    take_values(formation_of(unit), values);
    advance_check_place(day, unit, ALL_KINDS, node, "square");
}

void sector_code_unit(Codec *codec, Unit *unit)
{
    Formation *formation = formation_of(unit);
    codec_int(codec, &formation->size);
    codec_int(codec, &formation->priority);
    codec_index(codec, &formation->profile.attack, 0, DIE_MAX + 1);
    codec_int(codec, &formation->profile.defence);
    codec_index(codec, &formation->profile.move, 0, DIE_MAX + 1);
    codec_bool(codec, &formation->mechanised);
    codec_bool(codec, &formation->supplied);
    codec_bool(codec, &formation->in_command);
    codec_bool(codec, &formation->suppressed);
}

/* Any unit that can move at all can cross one difficult sector. */
Pace sector_pace(const Scenario *scenario, const Unit *unit)
{
    return pace_within(formation_of(unit)->profile.move, 1, 1,
                       settings_of(scenario)->difficult_cost);
}

int sector_strength(const Scenario *, const Unit *unit)
{
    return formation_of(unit)->size;
}

int sector_defence(const Unit *unit)
{
    const Formation *formation = formation_of(unit);
    if (!formation->supplied)
        return 0;
    return formation->in_command ? formation->profile.defence : formation->profile.defence / 2;
}

bool sector_within_air_cover(const Scenario *scenario, const TownState *towns, SideId side,
                             Square target)
{
    const Map *map = &scenario->map;
    Square near[AROUND_SQUARES_MAX];
    for (int i = map_around(map, target, settings_of(scenario)->helicopter_range, near); i-- > 0;) {
        TownId town = map_ground(map, near[i])->town;
        if (town != NONE && towns[town].side == side &&
            given_or(map->towns[town].traits[TOWN_AIRFIELD], false))
            return true;
    }
    return false;
}

static const char *makeup_of(Arena *arena, const Formation *formation)
{
    const Profile *profile = &formation->profile;
    const char *attack = profile->attack ? arena_printf(arena, "D%d, ", profile->attack) : "";
    const char *priority = formation->priority == PRIORITY_USUAL
                               ? ""
                               : arena_printf(arena, ", priority %d", formation->priority);
    return arena_printf(
        arena, "%s%s: %sdefence %d, move %d%s", formation->mechanised ? "mechanised " : "",
        sector_kinds[formation->unit.kind].noun, attack, profile->defence, profile->move, priority);
}

static const char *trouble_of(Arena *arena, const Formation *formation)
{
    const char *troubles[] = {formation->supplied ? "" : ", UNSUPPLIED",
                              formation->in_command ? "" : ", DISORGANISED",
                              formation->suppressed ? ", SUPPRESSED" : ""};
    const char *all = arena_printf(arena, "%s%s%s", troubles[0], troubles[1], troubles[2]);
    return *all ? all + strlen(", ") : nullptr;
}

int sector_describe(Arena *arena, const Scenario *, const Unit *unit, Fact *facts)
{
    const Formation *formation = formation_of(unit);
    const char *trouble = trouble_of(arena, formation);
    int count = 0;
    facts[count++] = (Fact){"attack", .number = formation->profile.attack};
    facts[count++] = (Fact){"defence", .number = formation->profile.defence};
    facts[count++] = (Fact){"move", .number = formation->profile.move};
    facts[count++] = (Fact){"priority", .number = formation->priority};
    facts[count++] = (Fact){"supplied", formation->supplied, .is_switch = true};
    facts[count++] = (Fact){"in_command", formation->in_command, .is_switch = true};
    facts[count++] = (Fact){"suppressed", formation->suppressed, .is_switch = true};
    facts[count++] = (Fact){"makeup", .text = makeup_of(arena, formation)};
    if (trouble)
        facts[count++] = (Fact){"trouble", .text = trouble};
    return count;
}
