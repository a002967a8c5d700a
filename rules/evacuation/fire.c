#include "rules/evacuation/fire.h"

#include "rules/core/combat.h"
#include "rules/core/routine.h"
#include "rules/evacuation/cards.h"
#include "rules/evacuation/cargo.h"
#include "rules/evacuation/events.h"
#include "rules/evacuation/verbs.h"

/* Men who fall in a phase still strike in it. */
int evacuation_bonus(const Scenario *scenario, const Unit *unit)
{
    const Settings *settings = settings_of(scenario);
    const Element *element = element_of(unit);
    if (unit->kind == CAR)
        return settings->car_bonus;
    return (element->men + element->today.lost + element->guards) / settings->men_a_bonus -
           element->morale;
}

int evacuation_kill(Day *day, const Unit *attacker, Unit *unit, int men, int cause)
{
    Element *element = element_of(unit);
    men = MIN(men, element->men);
    element->men -= men;
    element->today.lost += men;
    unit->army->losses[cause] += men;
    if (men > 0)
        combat_make_news(day, attacker, unit);
    if (element->men == 0)
        combat_destroy(day, attacker, unit, cause);
    return men;
}

static void test_nerve(Day *day, Element *element)
{
    static const int events[MORALES] = {EVENT_STEADY, EVENT_JUMPY, EVENT_SUPPRESSED};
    const Settings *settings = settings_of(day->scenario);
    Unit *unit = &element->unit;
    int roll = dice_roll(day->dice, "morale %s %d", unit->id, element->men);
    int score = roll - element->today.lost;
    int morale = (score <= settings->jumpy) + (score <= MIN(settings->suppressed, settings->jumpy));
    element->morale = MAX(element->morale, morale);
    element->today.shaken = true;
    day_record(day, (Deed){events[element->morale], unit, nullptr, unit->square,
                           .values = {roll, -element->today.lost}});
    if (element->morale != STEADY)
        evacuation_put_down(day, unit, EVENT_DROPPED_IN_FRIGHT);
}

void evacuation_count_the_cost(Day *day)
{
    EACH (Element, element, day->units) {
        Unit *unit = &element->unit;
        if (unit->doomed && element->today.lost > 0) {
            day_record(day, (Deed){EVENT_WIPED_OUT, unit, .square = unit->square});
            evacuation_put_down(day, unit, EVENT_DROPPED_BY_THE_DEAD);
        } else if (element->today.lost > 0 && is_among(unit, FOOT) && !unit->gone) {
            test_nerve(day, element);
        }
        element->today.lost = 0;
    }
    combat_clear_the_field(day);
}

static int rank_fighters(const Unit *, const Unit *enemy)
{
    return is_among(enemy, FIGHTERS) ? enemy->kind == CAR : NONE;
}

static int rank_all(const Unit *firer, const Unit *enemy)
{
    return is_among(enemy, TRUCKS) ? 2 : rank_fighters(firer, enemy);
}

static void shoot(Day *day, const Unit *firer, Unit *target)
{
    const Settings *settings = settings_of(day->scenario);
    bool truck = is_among(target, TRUCKS);
    int needed = truck ? settings->wreck : settings->hit;
    int roll = dice_roll(day->dice, "fire %s", firer->id);
    int modifier = evacuation_bonus(day->scenario, firer) -
                   (combat_in_cover(day, target) ? settings->cover_bonus : 0) -
                   (target->kind == CAR ? settings->car_bonus : 0);
    int margin = roll + modifier - needed + 1;
    Deed shot = {EVENT_FIRE_MISSED, firer, target, target->square, {roll, modifier, needed}};
    if (margin > 0 && !truck) {
        shot.kind = EVENT_FIRE_HIT;
        shot.values[3] = evacuation_kill(day, firer, target, margin, LOSS_FIRE);
    } else if (margin > 0) {
        shot.kind = EVENT_WRECKED;
    }
    day_record(day, shot);
    if (shot.kind != EVENT_WRECKED)
        return;
    evacuation_put_down(day, target, EVENT_SPILT_FROM_WRECK);
    combat_destroy(day, firer, target, LOSS_FIRE);
}

void evacuation_phase_aimed_fire(Day *day)
{
    EACH (const Unit, firer, day->units) {
        if (!element_of(firer)->today.active || routine_verb(firer) != VERB_FIRE)
            continue;
        Square square = unit_order(firer)->places[0];
        Unit *target = combat_target(day, firer, square, 0, rank_all);
        if (square_kings(firer->square, square) > settings_of(day->scenario)->range)
            day_record(day, (Deed){EVENT_OUT_OF_RANGE, firer, .square = square});
        else if (!target)
            day_record(day, (Deed){EVENT_NO_TARGET, firer, .square = square});
        else if (!world_is_imagined(day->world))
            shoot(day, firer, target);
    }
    evacuation_count_the_cost(day);
}

void evacuation_phase_fire_at_will(Day *day)
{
    const Settings *settings = settings_of(day->scenario);
    if (world_is_imagined(day->world))
        return;
    EACH (Element, element, day->units) {
        const Unit *firer = &element->unit;
        int verb = routine_verb(firer);
        bool walked = verb == VERB_MOVE && element->today.active;
        bool idle = (verb == NONE || verb == VERB_AUTO) && !element->today.active;
        if (!is_among(firer, FIGHTERS) || element->morale == SUPPRESSED || (!walked && !idle))
            continue;
        Unit *target = combat_target(day, firer, firer->square,
                                     MIN(settings->range, settings->sight), rank_fighters);
        if (target && (walked || evacuation_play_spare_card(element)))
            shoot(day, firer, target);
    }
    evacuation_count_the_cost(day);
}

void evacuation_phase_rally(Day *day)
{
    int needed = settings_of(day->scenario)->rally;
    EACH (Element, element, day->units) {
        if (element->morale == STEADY || element->today.shaken)
            continue;
        int roll = dice_roll(day->dice, "rally %s", element->unit.id);
        element->morale -= roll >= needed;
        day_record(day, (Deed){roll >= needed ? EVENT_RALLIED : EVENT_STILL_SHAKEN, &element->unit,
                               nullptr, element->unit.square, .values = {roll, needed}});
    }
}
