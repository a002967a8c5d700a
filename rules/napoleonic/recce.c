/* Cavalry scouts a place, and tries to count the brigades of a corps there. */
#include "rules/core/sighting.h"
#include "rules/napoleonic/phases.h"

/* Shows the scouts what stands round the place, and returns the nearest corps. */
static const Unit *look_over(Day *day, const Unit *scouts, Square place)
{
    const Unit *nearest = nullptr;
    EACH_AROUND (const Unit, unit, day->grid, place, 1) {
        if (!unit_is_enemy(scouts, unit) || unit->kind == GUERRILLA)
            continue;
        sighting_spot(day, scouts->army, unit, nullptr);
        if (unit->kind == CORPS &&
            (!nearest || square_steps(unit->square, place) < square_steps(nearest->square, place)))
            nearest = unit;
    }
    return nearest;
}

static void skirmish(Day *day, const Unit *scouts, const Unit *corps)
{
    const Troops *troops = troops_of(corps);
    Deed deed = {EVENT_RECCE_UNOPPOSED, scouts, corps, .square = corps->square};
    if (troops->cavalry.count > 0) {
        deed.values[0] = dice_roll(day->dice, "recce %s", scouts->id);
        deed.values[1] = dice_roll(day->dice, "screen against %s", scouts->id);
        deed.kind = deed.values[0] > deed.values[1] ? EVENT_RECCE_WON : EVENT_RECCE_LOST;
    }
    day_record(day, deed);
    int facts[CONTACT_FACTS_MAX] = {troops->infantry.count, troops->cavalry.count,
                                    troops_men(day->scenario, corps)};
    if (deed.kind != EVENT_RECCE_LOST)
        sighting_spot(day, scouts->army, corps, facts);
}

void phase_recce(Day *day)
{
    int range = settings_of(day->scenario)->recce_range;
    EACH (const Unit, scouts, day->units) {
        Square place = today_of(scouts)->recce;
        if (place == NONE)
            continue;
        if (troops_of(scouts)->cavalry.count == 0) {
            day_record(day, (Deed){EVENT_NO_CAVALRY, scouts, .square = scouts->square});
            continue;
        }
        if (square_kings(scouts->square, place) > range) {
            day_record(day,
                       (Deed){EVENT_RECCE_TOO_FAR, scouts, .square = place, .values = {range}});
            continue;
        }
        const Unit *corps = look_over(day, scouts, place);
        if (corps)
            skirmish(day, scouts, corps);
        else
            day_record(day, (Deed){EVENT_RECCE_EMPTY, scouts, .square = place});
    }
}
