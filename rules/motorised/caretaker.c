/*
 * Orders battalions only, and leaves their platoons and trucks to follow. Guns shell what the side
 * has seen. Foot battalions hold the towns that they are in. The rest go for any stores in sight,
 * and otherwise for the nearest town that the side wants, sparing ammunition when it runs low.
 */
#include "rules/motorised/caretaker.h"

#include "rules/core/counsel.h"
#include "rules/motorised/forces.h"
#include "rules/motorised/verbs.h"

enum { RAID_RANGE = 3, GUNS_STAND_OFF = 4 };

static void direct_guns(const Counsel *counsel, const Unit *battalion)
{
    const Contact *target = counsel_enemy_near(
        counsel, battalion->square, settings_of(counsel->scenario)->battery.range, TROOPS);
    Square aim = counsel_nearest_aim(counsel, battalion);
    if (target && element_of(battalion)->in_reach[AMMO] > 0)
        counsel_order(counsel, battalion, VERB_SHELL, target->square);
    else if (!target && aim != NONE && square_steps(battalion->square, aim) > GUNS_STAND_OFF + 1)
        counsel_order(counsel, battalion, VERB_MOVE, counsel_way_point(counsel, battalion, aim, 2));
    else
        counsel_order(counsel, battalion, VERB_HOLD, NONE);
}

/* The nearest stores in sight that have no troops with them, or NONE. */
static Square find_prize(const Counsel *counsel, const Unit *battalion)
{
    const Contact *stores = counsel_enemy_near(counsel, battalion->square, RAID_RANGE, STORES);
    bool open = stores && !counsel_enemy_near(counsel, stores->square, 0, TROOPS);
    return open && counsel_can_reach(counsel, battalion, stores->square) ? stores->square : NONE;
}

static void ration_fire(const Counsel *counsel, const Element *battalion)
{
    int for_nothing = settings_of(counsel->scenario)->free_platoons;
    int limit = battalion->in_reach[AMMO] == 1 && for_nothing > 0 ? for_nothing : NONE;
    if (limit != battalion->fire_limit)
        counsel_write(counsel, &battalion->unit,
                      &(Order){VERB_FIRE, .number = MAX(limit, 0), .town = NONE});
}

static void direct_fighters(const Counsel *counsel, const Unit *battalion)
{
    const Element *element = element_of(battalion);
    TownId town = map_ground(counsel->map, battalion->square)->town;
    bool garrison = !motorised_is_vehicle(element) && town != NONE;
    bool rests = dice_roll(counsel->whim, "whim %s", battalion->id) == 1;
    Square goal = garrison ? NONE : find_prize(counsel, battalion);
    if (goal == NONE && !garrison && !rests)
        goal = counsel_nearest_aim(counsel, battalion);
    ration_fire(counsel, element);
    if (goal == NONE)
        counsel_order(counsel, battalion, VERB_HOLD, NONE);
    else
        counsel_write(
            counsel, battalion,
            &(Order){VERB_ATTACK, .town = NONE, .flag = true, .place_count = 1, .places = &goal});
}

void motorised_caretaker(const View *view, const Dice *whim, Pathfinder *paths, GString **lines)
{
    g_autoptr(Arena) arena = arena_new();
    Counsel counsel = counsel_open(arena, view, whim, paths, lines);
    EACH (const Unit, unit, counsel.army->units) {
        if (unit->kind == BATTALION && element_of(unit)->arm == ARM_ARTILLERY)
            direct_guns(&counsel, unit);
        else if (unit->kind == BATTALION)
            direct_fighters(&counsel, unit);
    }
}
