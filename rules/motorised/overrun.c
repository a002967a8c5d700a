#include "rules/motorised/overrun.h"

#include "rules/core/combat.h"
#include "rules/motorised/events.h"
#include "rules/motorised/verbs.h"

/* Stores that changed hands this turn are not fought over twice. */
static bool is_undefended(const Day *day, Square square)
{
    EACH_AT (const Element, element, day->grid, square)
        if (is_among(element, TROOPS) || element->unit.doomed || element->today.assaulted)
            return false;
    return true;
}

static Square stores_beside(const Day *day, const Unit *platoon)
{
    EACH_AROUND (const Unit, unit, day->grid, platoon->square, 1)
        if (unit_is_enemy(platoon, unit) && is_undefended(day, unit->square))
            return unit->square;
    return NONE;
}

static void take(Day *day, const Element *platoon, Unit *stores)
{
    Element *prize = element_of(combat_seize(day, &platoon->unit, stores));
    prize->today = (Today){.dawn = NONE, .assaulted = true};
    prize->battalion = is_among(prize, TRANSPORT) ? platoon->today.host->unit.serial : 0;
    prize->secret = false;
}

static void overrun(Day *day, const Element *platoon, Unit *stores, int number)
{
    const Settings *settings = settings_of(day->scenario);
    Deed deed = {EVENT_STORES_DESTROYED, &platoon->unit, stores, stores->square,
                 .values = {stores->stores[AMMO], stores->stores[FUEL]}};
    if (motorised_order_for(platoon)->flag) {
        int roll = dice_roll(day->dice, "capture %s %d", platoon->unit.id, number);
        int bonus = is_among(platoon, RIFLES) ? settings->assault_bonus : 0;
        deed.kind =
            roll + bonus >= settings->capture ? EVENT_STORES_CAPTURED : EVENT_CAPTURE_FAILED;
        memcpy(deed.values + LOADS, (int[]){roll, bonus, settings->capture}, 3 * sizeof(int));
    }
    day_record(day, deed);
    if (deed.kind == EVENT_STORES_CAPTURED)
        take(day, platoon, stores);
    else
        combat_destroy(day, &platoon->unit, stores, LOSS_FIRE);
}

static void assault(Day *day, Element *platoon)
{
    const Order *order = motorised_order_for(platoon);
    Square square = order && order->verb == VERB_ATTACK ? stores_beside(day, &platoon->unit) : NONE;
    if (square == NONE)
        return;
    platoon->today.assaulted = true;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    EACH_AT (Unit, stores, day->grid, square)
        g_ptr_array_add(found, stores);
    EACH (Unit, stores, found)
        overrun(day, platoon, stores, (int)stores_index + 1);
}

void motorised_phase_overrun(Day *day)
{
    /* Infantry has the better chance, so it goes in first. */
    static const unsigned waves[] = {RIFLES, SUBJECT(TANK)};
    for (size_t wave = 0; wave < G_N_ELEMENTS(waves) && !world_is_imagined(day->world); wave++)
        EACH (Element, element, day->units)
            if (is_among(element, waves[wave]))
                assault(day, element);
    combat_clear_the_field(day);
}
