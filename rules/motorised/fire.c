#include "rules/motorised/fire.h"

#include "rules/core/combat.h"
#include "rules/core/routine.h"
#include "rules/motorised/events.h"
#include "rules/motorised/stores.h"
#include "rules/motorised/umpire.h"
#include "rules/motorised/verbs.h"

enum { SHOT_ROLL, SHOT_MODIFIER, SHOT_NEEDED };

/* Platoons first, then commands, and stores only when there is nothing else. */
static int rank_target(const Unit *, const Unit *enemy)
{
    if (is_among(element_of(enemy), PLATOONS))
        return 0;
    return enemy->kind == BATTALION ? 1 : 2;
}

/* Nobody aims at a secret dump, or burns what he has come to take. */
static int rank_in_sight(const Unit *firer, const Unit *enemy)
{
    const Order *order = motorised_order_for(element_of(firer));
    bool wanted = order && order->verb == VERB_ATTACK && order->flag;
    if (is_among(element_of(enemy), STORES) && (wanted || element_of(enemy)->secret))
        return NONE;
    return rank_target(firer, enemy);
}

static bool shows_flank(const Element *target, Square to)
{
    if (target->facing == NONE || !motorised_is_vehicle(target))
        return false;
    Square at = target->unit.square;
    const int ahead[DIRECTIONS] = {[NORTH] = square_y(at) - square_y(to),
                                   [EAST] = square_x(to) - square_x(at),
                                   [SOUTH] = square_y(to) - square_y(at),
                                   [WEST] = square_x(at) - square_x(to)};
    return ahead[target->facing] <= 0;
}

/* Rolls a shot, and returns it as a deed that lacks only its kind. */
static Deed roll_shot(const Day *day, const Element *firer, const Element *target)
{
    const Settings *settings = settings_of(day->scenario);
    bool direct = firer->unit.kind != BATTERY;
    int modifier = motorised_profile(day->scenario, firer).fire -
                   motorised_profile(day->scenario, target).armour;
    modifier -= combat_in_cover(day, &target->unit) ? settings->cover_bonus : 0;
    modifier -= firer->today.moved ? settings->moving_penalty : 0;
    modifier += direct && shows_flank(target, firer->unit.square) ? settings->flank_bonus : 0;
    return (Deed){
        .who = &firer->unit,
        .whom = &target->unit,
        .square = target->unit.square,
        .values = {dice_roll(day->dice, "fire %s", firer->unit.id), modifier, settings->hit}};
}

static bool hits(const Deed *shot)
{
    return shot->values[SHOT_ROLL] + shot->values[SHOT_MODIFIER] >= shot->values[SHOT_NEEDED];
}

/* The events for a shot that misses, that hits troops, and that hits stores. */
static int tell(const Deed *shot, const Element *target, int missed, int hit, int hit_stores)
{
    if (!hits(shot))
        return missed;
    return is_among(target, STORES) ? hit_stores : hit;
}

static void knock_out(Day *day, const Element *firer, Element *target, int cause)
{
    if (is_among(target, STORES)) {
        motorised_lose_load(day, &firer->unit, target);
        return;
    }
    target->today.parent->today.lost++;
    combat_destroy(day, &firer->unit, &target->unit, cause);
}

static void shell(Day *day, const Element *battery, Square square)
{
    Element *target = element_of(combat_target(day, &battery->unit, square, 0, rank_target));
    if (!target) {
        day_record(day, (Deed){EVENT_SHELLED_NOTHING, &battery->unit, .square = square});
        return;
    }
    Deed shot = roll_shot(day, battery, target);
    shot.kind = tell(&shot, target, EVENT_SHELL_MISSED, EVENT_SHELL_HIT, EVENT_SHELL_HIT_STORES);
    day_record(day, shot);
    shot.kind =
        tell(&shot, target, EVENT_MISSED_BY_SHELL, EVENT_HIT_BY_SHELL, EVENT_STORES_HIT_BY_SHELL);
    shot.who = &target->unit;
    shot.whom = nullptr;
    day_record(day, shot);
    if (hits(&shot))
        knock_out(day, battery, target, LOSS_SHELLING);
}

/* The square that a battery has been told to shell, and can, or NONE. */
static Square lay_guns(Day *day, const Element *battery)
{
    const Unit *told = unit_order(&battery->unit) ? &battery->unit : &battery->today.parent->unit;
    if (routine_verb(told) != VERB_SHELL)
        return NONE;
    Square square = unit_order(told)->places[0];
    if (square_kings(battery->unit.square, square) <= settings_of(day->scenario)->battery.range)
        return square;
    day_record(day,
               (Deed){EVENT_OUT_OF_RANGE, world_is_imagined(day->world) ? told : &battery->unit,
                      .square = square});
    return NONE;
}

typedef struct {
    Element *firer;
    Square square;
} Mission;

static int compare_parents(const void *a, const void *b)
{
    const Unit *one = &((const Mission *)a)->firer->today.parent->unit;
    const Unit *other = &((const Mission *)b)->firer->today.parent->unit;
    return one->army != other->army ? one->army->side - other->army->side
                                    : one->serial - other->serial;
}

/* One load serves all the batteries of a battalion, wherever they are attached. */
static void fire_missions(Day *day, const Mission *missions, int count)
{
    Element *battalion = missions->firer->today.parent;
    const Unit *command = &battalion->unit;
    Element *source = motorised_source(day, battalion, AMMO);
    day_record(day, (Deed){source ? EVENT_AMMO_SPENT : EVENT_GUNS_SILENT, command, nullptr,
                           command->square, .values = {source ? count : 0}});
    if (!source)
        return;
    motorised_spend(day, battalion, source, AMMO);
    for (int i = 0; i < count && !world_is_imagined(day->world); i++)
        shell(day, missions[i].firer, missions[i].square);
}

void motorised_phase_shell(Day *day)
{
    g_autoptr(GArray) missions = g_array_new(false, false, sizeof(Mission));
    EACH (Element, element, day->units) {
        Mission mission = {element, element->unit.kind == BATTERY ? lay_guns(day, element) : NONE};
        if (mission.square != NONE)
            g_array_append_val(missions, mission);
    }
    g_array_sort(missions, compare_parents);
    for (guint first = 0, end = 0; first < missions->len; first = end) {
        const Mission *run = &g_array_index(missions, Mission, first);
        while (end < missions->len && compare_parents(run, run + end - first) == 0)
            end++;
        fire_missions(day, run, (int)(end - first));
    }
    combat_clear_the_field(day);
}

static Element *target_for(const Day *day, const Element *firer)
{
    int range =
        MIN(motorised_profile(day->scenario, firer).range, settings_of(day->scenario)->sight);
    return element_of(combat_target(day, &firer->unit, firer->unit.square, range, rank_in_sight));
}

static bool is_ready_to_fire(const Element *element)
{
    const Order *order = motorised_order_for(element);
    return is_among(element, PLATOONS & ~SUBJECT(BATTERY)) && !element->unit.gone &&
           !element->today.assaulted &&
           (!element->today.moved || (order && order->verb == VERB_ATTACK));
}

/* Adds the platoons that will fire to `firers`, and pays for them. */
static void open_fire(Day *day, Element *battalion, GPtrArray *firers)
{
    const Unit *command = &battalion->unit;
    int for_nothing = settings_of(day->scenario)->free_platoons;
    Element *source = nullptr;
    int count = 0;
    EACH_FOLLOWER(platoon, battalion)
    {
        if (count == battalion->fire_limit)
            break;
        Element *target = is_ready_to_fire(platoon) ? target_for(day, platoon) : nullptr;
        if (!target)
            continue;
        source = count == for_nothing ? motorised_source(day, battalion, AMMO) : source;
        if (count == for_nothing && !source) {
            day_record(day, (Deed){EVENT_FIRE_LIMITED, command, nullptr, command->square, {count}});
            break;
        }
        motorised_join_battle(platoon, target);
        g_ptr_array_add(firers, platoon);
        count++;
    }
    if (!source)
        return;
    day_record(day, (Deed){EVENT_AMMO_SPENT, command, nullptr, command->square, {count}});
    motorised_spend(day, battalion, source, AMMO);
}

void motorised_phase_fire(Day *day)
{
    if (world_is_imagined(day->world) && day->world->ghosts->len == 0)
        return;
    GPtrArray *firers = arena_list(day->scratch);
    EACH (Element, element, day->units)
        if (element->unit.kind == BATTALION)
            open_fire(day, element, firers);
    if (world_is_imagined(day->world))
        return;
    motorised_umpire(day);
    EACH (const Element, firer, firers) {
        Element *target = firer->today.host->today.umpired ? nullptr : target_for(day, firer);
        if (!target)
            continue;
        Deed shot = roll_shot(day, firer, target);
        shot.kind = tell(&shot, target, EVENT_SHOT_MISSED, EVENT_SHOT_HIT, EVENT_SHOT_HIT_STORES);
        day_record(day, shot);
        if (hits(&shot))
            knock_out(day, firer, target, LOSS_FIRE);
    }
    combat_clear_the_field(day);
}
