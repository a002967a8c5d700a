#include "rules/evacuation/melee.h"

#include "rules/core/combat.h"
#include "rules/core/routine.h"
#include "rules/evacuation/cards.h"
#include "rules/evacuation/events.h"
#include "rules/evacuation/fire.h"
#include "rules/evacuation/verbs.h"

enum { BOUT_ROLL, BOUT_MODIFIER, BOUT_ENEMY_ROLL, BOUT_ENEMY_MODIFIER, BOUT_KILLED };

static bool is_prize(const Unit *unit)
{
    const Element *element = element_of(unit);
    return !element->today.fresh &&
           (is_among(unit, TRUCKS) || (unit->kind == CACHE && element->guards > 0));
}

static int rank_for_charge(const Unit *, const Unit *enemy)
{
    if (is_prize(enemy))
        return 0;
    return is_among(enemy, FIGHTERS) ? 1 : NONE;
}

static int rank_for_claim(const Unit *, const Unit *enemy)
{
    return is_prize(enemy) && element_of(enemy)->guards == 0 ? 0 : NONE;
}

static Unit *escort_of(const Day *day, const Unit *prize)
{
    Unit *escort = nullptr;
    EACH_AROUND (Unit, unit, day->grid, prize->square, settings_of(day->scenario)->escort_reach)
        if (is_among(unit, FIGHTERS) && !unit_is_enemy(prize, unit) && !unit->doomed &&
            (!escort || (unit->square == prize->square && escort->square != prize->square)))
            escort = unit;
    return escort;
}

/* Rolls a bout, and returns it as a deed that lacks its kind. `lead` is the charger's. */
static Deed roll_bout(const Day *day, const Unit *charger, const Unit *enemy, int *lead)
{
    Deed bout = {.who = charger,
                 .whom = enemy,
                 .square = enemy->square,
                 .values = {dice_roll(day->dice, "melee %s charges", charger->id),
                            evacuation_bonus(day->scenario, charger),
                            dice_roll(day->dice, "melee %s is met", charger->id),
                            evacuation_bonus(day->scenario, enemy)}};
    *lead = bout.values[BOUT_ROLL] + bout.values[BOUT_MODIFIER] - bout.values[BOUT_ENEMY_ROLL] -
            bout.values[BOUT_ENEMY_MODIFIER];
    return bout;
}

static void fight(Day *day, Unit *charger, Unit *enemy)
{
    int lead = 0;
    Deed bout = roll_bout(day, charger, enemy, &lead);
    bout.kind = lead > 0 ? EVENT_MELEE_WON : lead < 0 ? EVENT_MELEE_LOST : EVENT_MELEE_DRAWN;
    bout.values[BOUT_KILLED] = lead > 0 ? evacuation_kill(day, charger, enemy, lead, LOSS_MELEE)
                                        : evacuation_kill(day, enemy, charger, -lead, LOSS_MELEE);
    day_record(day, bout);
}

/* Guards fight to the last man, so they are all killed or none is. */
static bool overcome_guards(Day *day, Unit *charger, Unit *prize)
{
    int lead = 0;
    Deed bout = roll_bout(day, charger, prize, &lead);
    int *guards = &element_of(prize)->guards;
    bout.kind = lead > 0 ? EVENT_GUARDS_KILLED : EVENT_GUARDS_HELD;
    bout.values[BOUT_KILLED] =
        lead > 0 ? *guards : evacuation_kill(day, prize, charger, -lead, LOSS_MELEE);
    day_record(day, bout);
    if (lead <= 0)
        return false;
    prize->army->losses[LOSS_MELEE] += *guards;
    *guards = 0;
    combat_make_news(day, charger, prize);
    return true;
}

/* A truck is driven over to its captor, who details a man to guard each internee. */
static void capture(Day *day, Unit *captor, Unit *prize, int event)
{
    day_record(day, (Deed){event, captor, prize, prize->square,
                           .values = {evacuation_spaces_used(day->scenario, prize)}});
    Element *taken = element_of(combat_seize(day, captor, prize));
    *taken = (Element){taken->unit, .guards = taken->unit.stores[INTERNEES], .lent = true,
                       .captured = true, .today.fresh = true};
    element_of(captor)->men -= taken->guards;
    if (taken->unit.kind != CACHE)
        day_move(day, &taken->unit, captor->square);
}

static void charge(Day *day, Unit *charger)
{
    Unit *target = combat_target(day, charger, charger->square, 1, rank_for_charge);
    if (!target)
        return;
    Unit *defender = is_prize(target) ? escort_of(day, target) : target;
    if (defender)
        fight(day, charger, defender);
    else if (element_of(target)->guards == 0)
        capture(day, charger, target, EVENT_TRUCK_CLAIMED);
    else if (element_of(charger)->men <= target->stores[INTERNEES])
        day_record(day, (Deed){EVENT_TOO_FEW_TO_GUARD, charger, .square = target->square});
    else if (overcome_guards(day, charger, target))
        capture(day, charger, target,
                target->kind == CACHE ? EVENT_CACHE_CAPTURED : EVENT_TRUCK_STORMED);
}

static void claim_at_will(Day *day, Element *element)
{
    Unit *unit = &element->unit;
    int verb = routine_verb(unit);
    if (!is_among(unit, FOOT) || element->morale != STEADY || (verb != NONE && verb != VERB_AUTO))
        return;
    Unit *truck = combat_target(day, unit, unit->square, 1, rank_for_claim);
    if (truck && !escort_of(day, truck) && evacuation_play_spare_card(element))
        capture(day, unit, truck, EVENT_TRUCK_CLAIMED);
}

void evacuation_phase_melee(Day *day)
{
    if (world_is_imagined(day->world))
        return;
    EACH (Element, element, day->units) {
        if (element->unit.doomed || element->unit.gone)
            continue;
        if (element->today.charges)
            charge(day, &element->unit);
        else
            claim_at_will(day, element);
    }
    evacuation_count_the_cost(day);
}
