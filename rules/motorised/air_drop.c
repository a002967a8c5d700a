#include "rules/motorised/air_drop.h"

#include "rules/motorised/events.h"

/* One that its side holds within command distance, or NONE. */
static Square landing_zone_of(const Day *day, const Unit *battalion)
{
    Square near[AROUND_SQUARES_MAX];
    int count =
        map_around(day->map, battalion->square, settings_of(day->scenario)->command_distance, near);
    for (int i = 0; i < count; i++) {
        TownId town = map_ground(day->map, near[i])->town;
        if (town != NONE && day->world->towns[town].side == battalion->army->side &&
            given_or(day->map->towns[town].traits[TOWN_LANDING_ZONE], false))
            return near[i];
    }
    return NONE;
}

static bool gets_through(Day *day, const Unit *battalion, Square zone, int transport)
{
    const Settings *settings = settings_of(day->scenario);
    int best = 0;
    EACH_AROUND (const Unit, flak, day->grid, zone, settings->flak_range) {
        if (flak->kind != FLAK || !unit_is_enemy(battalion, flak))
            continue;
        int roll = dice_roll(day->dice, "flak %s %s %d", flak->id, battalion->id, transport);
        day_record(day, (Deed){EVENT_FLAK_FIRED, flak, nullptr, zone, {roll, settings->flak_hit}});
        best = MAX(best, roll);
    }
    if (best >= settings->flak_hit)
        day_record(
            day,
            (Deed){EVENT_DROP_DRIVEN_OFF, battalion, nullptr, zone, {best, settings->flak_hit}});
    return best < settings->flak_hit;
}

static void drop(Day *day, Unit *battalion, Square zone, int transport)
{
    int roll = dice_roll(day->dice, "drift %s %d", battalion->id, transport);
    Square fell = zone;
    if (roll <= settings_of(day->scenario)->drop_scatter) {
        int way = dice_roll_faces(day->dice, DIRECTIONS, "wind %s %d", battalion->id, transport);
        fell = map_holds(day->map, square_step(zone, way - 1)) ? square_step(zone, way - 1) : zone;
    }
    const Unit *there = grid_first(day->grid, fell);
    bool lost = there && unit_is_enemy(battalion, there);
    if (!lost)
        supplies_gain(battalion->army, &battalion->stores[AMMO], 1);
    day_record(
        day, (Deed){lost ? EVENT_DROP_LOST : EVENT_DROP_LANDED, battalion, nullptr, fell, {roll}});
}

void motorised_phase_air_drop(Day *day)
{
    EACH (const Army, army, day->world->armies) {
        int transports = given_or(day->scenario->sides[army->side].traits[SIDE_TRANSPORTS], 0);
        int flown = 0;
        EACH (Unit, unit, army->units) {
            if (unit->kind != BATTALION || element_of(unit)->arm != ARM_PARACHUTE)
                continue;
            Square zone = landing_zone_of(day, unit);
            for (int wanted = settings_of(day->scenario)->ammo_trucks - unit->stores[AMMO];
                 zone != NONE && wanted > 0 && flown < transports; wanted--)
                if (gets_through(day, unit, zone, ++flown))
                    drop(day, unit, zone, flown);
        }
    }
}
