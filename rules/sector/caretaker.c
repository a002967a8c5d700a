/*
 * Each HQ leads the units nearest to it towards the nearest town that the side wants, at the pace
 * of infantry. They keep to the sectors round it, one to a sector, so that a small logistics unit
 * can supply them all. Line troops face the nearest enemy, and whatever has one in reach attacks
 * it.
 */
#include "rules/sector/caretaker.h"

#include "rules/core/counsel.h"
#include "rules/sector/forces.h"
#include "rules/sector/verbs.h"

enum { GROUP_PACE = 2, CHARGE_RANGE = 2, STRAGGLING_COST = 10 };

typedef struct {
    const Unit *hq;
    Square aim;     /* or NONE */
    Square station; /* where the HQ will be */
} Group;

typedef struct {
    Counsel counsel;
    Grid *groups; /* by where their HQs are now */
    Grid *taken;  /* the sectors that units have been sent to */
} Staff;

static void station(const Staff *staff, const Unit *unit, int verb, Square square)
{
    grid_add(staff->taken, square, (Unit *)unit);
    bool moves = square != unit->square && formation_of(unit)->profile.move > 0;
    counsel_order(&staff->counsel, unit, moves ? verb : VERB_HOLD, moves ? square : NONE);
}

/* The group waits while it is in contact, and now and then on a whim. */
static void lead(const Staff *staff, const Unit *hq)
{
    const Counsel *counsel = &staff->counsel;
    Group *group = ARENA_NEW(counsel->arena, Group, 1);
    *group = (Group){hq, counsel_nearest_aim(counsel, hq), hq->square};
    int pace = MIN(dice_roll(counsel->whim, "whim %s", hq->id) / 2, GROUP_PACE);
    if (group->aim != NONE && !counsel_enemy_near(counsel, hq->square, CHARGE_RANGE, LINE_TROOPS))
        group->station = counsel_way_point(counsel, hq, group->aim, pace);
    grid_add(staff->groups, hq->square, group);
    station(staff, hq, VERB_MOVE, group->station);
}

static int steps_left_to(const Counsel *counsel, const Unit *unit)
{
    const Formation *formation = formation_of(unit);
    int hampered = settings_of(counsel->scenario)->hampered_move;
    return formation->supplied && formation->in_command ? formation->profile.move
                                                        : MIN(hampered, formation->profile.move);
}

/*
 * Of the free sectors that it can get to on its way to those round the HQ, line troops take the one
 * nearest `aim`, which may be NONE, and the rest the one nearest themselves.
 */
static Square choose_post(const Staff *staff, const Unit *unit, Square hq, Square aim)
{
    const Counsel *counsel = &staff->counsel;
    Square near[AROUND_SQUARES_MAX];
    Square best = unit->square;
    int best_cost = G_MAXINT;
    int reach = settings_of(counsel->scenario)->hq_reach;
    for (int i = map_around(counsel->map, hq, MIN(reach, 1), near); i-- > 0;) {
        Square post = counsel_way_point(counsel, unit, near[i], steps_left_to(counsel, unit));
        if (grid_first(staff->taken, post) || grid_first(counsel->enemies, post))
            continue;
        int cost = STRAGGLING_COST * MAX(square_kings(post, hq) - reach, 0) +
                   square_steps(post, unit->square);
        if (aim != NONE && SUBJECT(unit->kind) & LINE_TROOPS)
            cost += 2 * square_steps(post, aim);
        if (cost < best_cost) {
            best = post;
            best_cost = cost;
        }
    }
    return best;
}

static bool strike_if_able(const Staff *staff, const Unit *helicopter)
{
    const Counsel *counsel = &staff->counsel;
    EACH (const Contact, contact, counsel->army->contacts) {
        if (contact->day != counsel->view->day || contact->kind == HELICOPTER ||
            !sector_within_air_cover(counsel->scenario, counsel->view->towns, counsel->army->side,
                                     contact->square))
            continue;
        counsel_order(counsel, helicopter, VERB_STRIKE, contact->square);
        return true;
    }
    return false;
}

static void fire_if_able(const Staff *staff, const Unit *guns)
{
    const Counsel *counsel = &staff->counsel;
    const Contact *target =
        counsel_enemy_near(counsel, guns->square, settings_of(counsel->scenario)->artillery_range,
                           ALL_KINDS & ~SUBJECT(ARTILLERY));
    if (target)
        counsel_order(counsel, guns, VERB_FIRE, target->square);
}

static void direct(const Staff *staff, const Unit *unit)
{
    const Counsel *counsel = &staff->counsel;
    bool supplied = formation_of(unit)->supplied;
    bool in_line = SUBJECT(unit->kind) & LINE_TROOPS;
    if (unit->kind == HELICOPTER) {
        if (!supplied || !strike_if_able(staff, unit))
            station(staff, unit, VERB_HOLD, unit->square);
        return;
    }
    if (unit->kind == ARTILLERY && supplied)
        fire_if_able(staff, unit);

    const Contact *enemy = counsel_enemy_near(counsel, unit->square, CHARGE_RANGE, GROUND_KINDS);
    const Group *group = grid_nearest(staff->groups, unit->square, nullptr, nullptr);
    Square post = group
                      ? choose_post(staff, unit, group->station, enemy ? enemy->square : group->aim)
                      : unit->square;
    station(staff, unit, in_line && supplied ? VERB_ATTACK : VERB_MOVE, post);
}

/* An HQ that shares its sector with helicopters stays to look after them. */
static bool keeps_airfield(const Counsel *counsel, const Unit *hq)
{
    EACH_AT (const Unit, unit, counsel->friends, hq->square)
        if (unit->kind == HELICOPTER)
            return true;
    return false;
}

void sector_caretaker(const View *view, const Dice *whim, Pathfinder *paths, GString **lines)
{
    g_autoptr(Arena) arena = arena_new();
    Staff staff = {.counsel = counsel_open(arena, view, whim, paths, lines)};
    const GPtrArray *units = staff.counsel.army->units;
    staff.groups = grid_new(arena, units->len / 4);
    staff.taken = grid_new(arena, units->len);
    EACH (const Unit, unit, units) {
        if (unit->kind == HQ && keeps_airfield(&staff.counsel, unit))
            station(&staff, unit, VERB_HOLD, unit->square);
        else if (unit->kind == HQ)
            lead(&staff, unit);
    }
    EACH (const Unit, unit, units)
        if (unit->kind != HQ)
            direct(&staff, unit);
}
