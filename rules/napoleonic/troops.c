#include "rules/napoleonic/troops.h"

#include "rules/core/codec.h"
#include "rules/napoleonic/events.h"

void troops_init(Unit *unit)
{
    Troops *troops = troops_of(unit);
    troops->bound = troops->centre = troops->hideout = troops->target = NONE;
    troops_begin_day(unit);
}

void troops_begin_day(Unit *unit)
{
    *today_of(unit) = (Today){.dawn = unit->square, .recce = NONE, .storming = NONE};
}

void arm_add(Arm *arm, int steps)
{
    g_assert(arm->count < BRIGADES_MAX && steps > 0);
    arm->steps[arm->count++] = (uint8_t)steps;
}

static int arm_take(Arm *arm, int index)
{
    int steps = arm->steps[index];
    memmove(&arm->steps[index], &arm->steps[index + 1], --arm->count - index);
    return steps;
}

int arm_take_weakest(Arm *arm)
{
    g_assert(arm->count > 0);
    int weakest = 0;
    for (int i = 1; i < arm->count; i++)
        if (arm->steps[i] <= arm->steps[weakest])
            weakest = i;
    return arm_take(arm, weakest);
}

int arm_steps(const Arm *arm)
{
    int steps = 0;
    for (int i = 0; i < arm->count; i++)
        steps += arm->steps[i];
    return steps;
}

int arm_strongest(const Arm *arm)
{
    int strongest = NONE;
    for (int i = 0; i < arm->count; i++)
        if (strongest == NONE || arm->steps[i] > arm->steps[strongest])
            strongest = i;
    return strongest;
}

int troops_men(const Scenario *scenario, const Unit *unit)
{
    const Settings *settings = settings_of(scenario);
    return arm_steps(&troops_of(unit)->infantry) * settings->step_men +
           arm_steps(&troops_of(unit)->cavalry) * settings->cavalry_step_men;
}

int troops_steps_lost(const Unit *band)
{
    return BRIGADE_STEPS - arm_steps(&troops_of(band)->infantry);
}

Pace troops_pace(const Scenario *scenario, const Unit *unit)
{
    const Settings *settings = settings_of(scenario);
    if (unit->kind == CONVOY)
        return (Pace){.points = settings->day_points, .road = settings->convoy_cost};
    const int *costs = unit->kind == CAVALRY ? settings->cavalry_costs : settings->foot_costs;
    return (Pace){settings->day_points, costs[0], costs[1], costs[2]};
}

int troops_lose_steps(Day *day, Unit *unit, Arm *arm, int steps, LossCause cause)
{
    int before = troops_men(day->scenario, unit);
    for (; steps > 0 && arm->count > 0; steps--) {
        int strongest = arm_strongest(arm);
        if (--arm->steps[strongest] == 0)
            arm_take(arm, strongest);
    }
    int men = before - troops_men(day->scenario, unit);
    unit->army->losses[cause] += men;
    return men;
}

bool troops_disband_if_spent(Day *day, Unit *unit, LossCause cause)
{
    const Troops *troops = troops_of(unit);
    if ((unit->kind == CAVALRY ? troops->cavalry : troops->infantry).count > 0)
        return false;
    int men = troops_men(day->scenario, unit);
    unit->army->losses[cause] += men;
    day_remove(day, unit);
    day_record(day, (Deed){EVENT_DISBANDED, unit, .square = unit->square, .values = {men}});
    return true;
}

static const char *band_activity(Arena *arena, const Scenario *scenario, const Troops *band)
{
    const Map *map = &scenario->map;
    switch (band->cycle) {
    case CYCLE_IDLE:
        return arena_printf(arena, "ready; its block is round %s",
                            map_place_text(map, arena, band->centre));
    case CYCLE_PLACE:
        if (!band->raiding)
            return "lying in wait; attacks tomorrow";
        return arena_printf(arena, "raids %s tomorrow", map_place_text(map, arena, band->target));
    case CYCLE_ATTACK:
        return "goes home tomorrow";
    default:
        return "rests tomorrow";
    }
}

int troops_describe(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts)
{
    const Troops *troops = troops_of(unit);
    const Unit *corps = army_find_unit(unit->army, troops->corps);
    int count = 0;

    facts[count++] = (Fact){"infantry", .number = troops->infantry.count};
    facts[count++] = (Fact){"cavalry", .number = troops->cavalry.count};
    facts[count++] = (Fact){"guns", .number = troops->guns};
    if (unit->kind == CORPS)
        facts[count++] =
            (Fact){"makeup", .text = arena_printf(arena, "%d infantry, %d cavalry, %d guns",
                                                  troops->infantry.count, troops->cavalry.count,
                                                  troops->guns)};
    if (corps)
        facts[count++] = (Fact){"corps", .text = corps->id};
    if (troops->bound != NONE) {
        const char *town = scenario->map.towns[troops->bound].name;
        facts[count++] = (Fact){"bound", .text = town};
        facts[count++] = (Fact){"doing", .text = arena_printf(arena, "bound for %s", town)};
    }
    if (unit->kind == GUERRILLA) {
        facts[count++] = (Fact){"cycle", .number = troops->cycle};
        facts[count++] =
            (Fact){"hideout", .text = arena_text(arena, square_name(troops->hideout).text)};
        facts[count++] = (Fact){"doing", .text = band_activity(arena, scenario, troops)};
    }
    return count;
}

static void code_arm(Codec *codec, Arm *arm)
{
    codec_index(codec, &arm->count, 0, BRIGADES_MAX + 1);
    for (int i = 0; i < arm->count; i++) {
        int steps = arm->steps[i];
        codec_index(codec, &steps, 1, BRIGADE_STEPS + 1);
        if (codec_reading(codec))
            arm->steps[i] = (uint8_t)steps;
    }
}

void troops_code(Codec *codec, Unit *unit)
{
    Troops *troops = troops_of(unit);
    if (codec_reading(codec))
        troops_init(unit);
    code_arm(codec, &troops->infantry);
    code_arm(codec, &troops->cavalry);
    codec_int(codec, &troops->guns);
    codec_int(codec, &troops->corps);
    codec_int(codec, &troops->bound);
    if (unit->kind != MILITIA && unit->kind != GUERRILLA)
        return;
    codec_int(codec, &troops->centre);
    codec_int(codec, &troops->hideout);
    codec_int(codec, &troops->target);
    codec_int(codec, &troops->cycle);
    codec_bool(codec, &troops->raiding);
}
