#include "rules/napoleonic/detach.h"

static Troops *raise_from(Day *day, Unit *corps, Kind kind, Square square)
{
    Unit *unit = day_raise_unit(day, corps->army, kind, square);
    troops_init(unit);
    unit->seat = corps->seat;
    troops_of(unit)->corps = corps->serial;
    return troops_of(unit);
}

bool detach_garrison(Day *day, Unit *unit, TownId town)
{
    const Town *place = &day->map->towns[town];
    if (field_garrison_at(day, place->square, nullptr))
        return true;
    if (unit->kind != CORPS)
        return false;
    Arm *infantry = &troops_of(unit)->infantry;
    if (infantry->count <= 1) {
        day_record(day, (Deed){EVENT_LAST_BRIGADE, unit, .square = place->square});
        return false;
    }
    Troops *garrison = raise_from(day, unit, BRIGADE, place->square);
    garrison->unit.name = arena_printf(day->world->arena, "%s garrison", place->name);
    arm_add(&garrison->infantry, arm_take_weakest(infantry));
    day_record(day, (Deed){EVENT_GARRISON_LEFT, unit, &garrison->unit, .square = place->square});
    return true;
}

void detach_patrol(Day *day, Unit *corps, Plan route)
{
    Troops *patrol = raise_from(day, corps, CAVALRY, corps->square);
    patrol->unit.name = arena_printf(day->world->arena, "%s cavalry", corps->name);
    patrol->unit.plan = route;
    patrol->today.activity = route.count > 0 ? ACTIVITY_MOVE : ACTIVITY_FREE;
    arm_add(&patrol->cavalry, arm_take_weakest(&troops_of(corps)->cavalry));
    day_record(day, (Deed){EVENT_PATROL_SENT, corps, &patrol->unit, .square = corps->square});
}

void detach_convoys(Day *day, Depot *from, TownId to, int amount)
{
    Square square = day->map->towns[from->town].square;
    while (amount > 0) {
        int load = MIN(amount, settings_load(day->scenario, from->army->side));
        Unit *convoy = day_raise_unit(day, from->army, CONVOY, square);
        troops_init(convoy);
        troops_of(convoy)->bound = to;
        convoy->name = arena_printf(day->world->arena, "Convoy %d", from->army->raised);
        convoy->seat = from->seat;
        supplies_move(&from->stock, &convoy->supply, load);
        day_record(day, (Deed){EVENT_CONVOY_SENT, convoy, .square = square, .values = {load, to}});
        amount -= load;
    }
}

static bool is_rejoining(const Unit *unit)
{
    return unit_order(unit) && unit_order(unit)->verb == VERB_REJOIN;
}

static int other_patrols(const Unit *patrol)
{
    int count = 0;
    EACH (const Unit, unit, patrol->army->units)
        count += unit != patrol && unit->kind == CAVALRY && unit->seat == patrol->seat &&
                 !unit->gone && !is_rejoining(unit);
    return count;
}

bool detach_may_leave(const Day *day, const Unit *unit)
{
    if (doctrine_of(day->scenario, unit->army->side) != DOCTRINE_CONVOY)
        return true;
    if (unit->kind == CAVALRY)
        return other_patrols(unit) >= settings_of(day->scenario)->army_patrols;
    return !field_garrison_at(day, unit->square, nullptr) ||
           field_garrison_at(day, unit->square, unit);
}

bool detach_merge(Day *day, Unit *corps, Unit *detachment)
{
    bool horse = detachment->kind == CAVALRY;
    Arm *from = horse ? &troops_of(detachment)->cavalry : &troops_of(detachment)->infantry;
    Arm *to = horse ? &troops_of(corps)->cavalry : &troops_of(corps)->infantry;
    if (to->count == BRIGADES_MAX)
        return false;
    arm_add(to, arm_take_weakest(from));
    day_remove(day, detachment);
    day_record(day, (Deed){EVENT_REJOINED, corps, detachment, .square = corps->square});
    return true;
}

/* A detachment on its way back joins its corps once it is on or next to its square. */
void phase_rejoin(Day *day)
{
    EACH (Unit, unit, day->units) {
        if (!is_rejoining(unit))
            continue;
        Unit *corps = army_find_unit(unit->army, troops_of(unit)->corps);
        if (corps && square_steps(corps->square, unit->square) > 1)
            continue;
        today_of(unit)->done = true;
        if (corps)
            detach_merge(day, corps, unit);
    }
}
