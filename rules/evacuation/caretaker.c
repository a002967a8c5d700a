/*
 * Vans are lent at once. Trucks shuttle between the side's caches and its exit. Men take any truck
 * that they can reach, and carry off what lies about. Beyond that, a side with an exit stands and
 * fires, and one without makes for the towns that it wants.
 */
#include "rules/evacuation/caretaker.h"

#include "rules/core/counsel.h"
#include "rules/evacuation/forces.h"
#include "rules/evacuation/verbs.h"

enum { CHARGE_RANGE = 3 };

/* A cache, and the spaces of it that no truck has yet been sent for. */
typedef struct {
    const Unit *unit;
    int unclaimed;
} Heap;

typedef struct {
    Counsel counsel;
    Grid *heaps;
    Square airfield; /* or NONE */
} Staff;

static void go(const Staff *staff, const Unit *unit, int verb, Square place)
{
    bool moves =
        place != NONE && place != unit->square && counsel_can_reach(&staff->counsel, unit, place);
    counsel_order(&staff->counsel, unit, moves ? verb : VERB_AUTO, moves ? place : NONE);
}

typedef struct {
    const Staff *staff;
    const Unit *carrier;
} Search;

static bool is_worth_fetching(const void *item, const void *context)
{
    const Heap *heap = item;
    const Search *search = context;
    const Counsel *counsel = &search->staff->counsel;
    for (Asset asset = 0; asset < ASSETS && heap->unclaimed > 0; asset++)
        if (heap->unit->stores[asset] > 0 &&
            evacuation_has_room(counsel->scenario, search->carrier, asset))
            return counsel_can_reach(counsel, search->carrier, heap->unit->square);
    return false;
}

static Heap *nearest_heap(const Staff *staff, const Unit *carrier)
{
    return grid_nearest(staff->heaps, carrier->square, is_worth_fetching,
                        &(Search){staff, carrier});
}

static void fetch(const Staff *staff, const Unit *carrier, Heap *heap)
{
    heap->unclaimed -= evacuation_spaces(staff->counsel.scenario, carrier);
    if (square_kings(carrier->square, heap->unit->square) <= 1)
        counsel_order(&staff->counsel, carrier, VERB_LOAD, NONE);
    else
        go(staff, carrier, VERB_MOVE, heap->unit->square);
}

static void direct_truck(const Staff *staff, const Unit *truck)
{
    const Counsel *counsel = &staff->counsel;
    Order lend = {VERB_LEND, .town = NONE};
    Heap *heap =
        staff->airfield == NONE || unit_stores(truck) > 0 ? nullptr : nearest_heap(staff, truck);
    if (truck->kind == VAN && !element_of(truck)->lent &&
        evacuation_borrower(counsel->scenario, truck, &lend) != NONE)
        counsel_write(counsel, truck, &lend);
    else if (heap)
        fetch(staff, truck, heap);
    else
        go(staff, truck, VERB_MOVE, unit_stores(truck) > 0 ? staff->airfield : NONE);
}

/* False if there is nothing at hand for steady men on foot to take. */
static bool go_for_booty(const Staff *staff, const Unit *unit)
{
    const Counsel *counsel = &staff->counsel;
    const Contact *truck = counsel_enemy_near(counsel, unit->square, CHARGE_RANGE, TRUCKS);
    const Contact *cache = counsel_enemy_near(counsel, unit->square, 1, SUBJECT(CACHE));
    Heap *heap =
        unit->kind == SECTION && staff->airfield != NONE ? nearest_heap(staff, unit) : nullptr;
    int whim = dice_roll(counsel->whim, "whim %s", unit->id);
    if (truck && whim == 1 &&
        square_kings(unit->square, truck->square) <= settings_of(counsel->scenario)->range)
        counsel_order(counsel, unit, VERB_FIRE, truck->square);
    else if (truck)
        go(staff, unit, VERB_CHARGE, truck->square);
    else if (cache && unit->kind == SECTION && whim % 2 == 0)
        counsel_order(counsel, unit, VERB_LOAD, NONE);
    else if (cache)
        counsel_order(counsel, unit, VERB_CHARGE,
                      counsel_can_reach(counsel, unit, cache->square) ? cache->square
                                                                      : unit->square);
    else if (heap && square_kings(unit->square, heap->unit->square) <= 1)
        fetch(staff, unit, heap);
    else
        return false;
    return true;
}

static void direct_fighter(const Staff *staff, const Unit *unit)
{
    const Counsel *counsel = &staff->counsel;
    bool laden = unit_stores(unit) > 0;
    bool fit = is_among(unit, FOOT) && element_of(unit)->morale == STEADY && !laden;
    if (fit && go_for_booty(staff, unit))
        return;
    bool engaged =
        counsel_enemy_near(counsel, unit->square, settings_of(counsel->scenario)->range, FIGHTERS);
    if (staff->airfield == NONE) {
        go(staff, unit, fit && !engaged ? VERB_RUN : VERB_MOVE,
           laden ? NONE : counsel_nearest_aim(counsel, unit));
        return;
    }
    TownId town = map_ground(counsel->map, staff->airfield)->town;
    bool lost = counsel->view->towns[town].side != counsel->army->side;
    go(staff, unit, fit && lost ? VERB_CHARGE : VERB_MOVE, laden || lost ? staff->airfield : NONE);
}

void evacuation_caretaker(const View *view, const Dice *whim, Pathfinder *paths, GString **lines)
{
    g_autoptr(Arena) arena = arena_new();
    Staff staff = {counsel_open(arena, view, whim, paths, lines), grid_new(arena, 0),
                   evacuation_exit(view->scenario, view->audience)};
    const GPtrArray *units = staff.counsel.army->units;
    EACH (const Unit, unit, units) {
        Heap heap = {unit, evacuation_spaces_used(view->scenario, unit)};
        if (unit->kind == CACHE)
            grid_add(staff.heaps, unit->square, ARENA_COPY(arena, &heap, 1));
    }
    EACH (const Unit, unit, units)
        if (is_among(unit, TRUCKS))
            direct_truck(&staff, unit);
    EACH (const Unit, unit, units)
        if (is_among(unit, FIGHTERS))
            direct_fighter(&staff, unit);
}
