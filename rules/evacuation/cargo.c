#include "rules/evacuation/cargo.h"

#include "rules/core/routine.h"
#include "rules/core/sighting.h"
#include "rules/evacuation/events.h"
#include "rules/evacuation/verbs.h"

static Unit *cache_for(Day *day, const Unit *unit)
{
    EACH_AT (Unit, cache, day->grid, unit->square)
        if (cache->kind == CACHE && !unit_is_enemy(unit, cache))
            return cache;
    Unit *cache = day_raise_unit(day, unit->army, CACHE, unit->square);
    cache->seat = unit->seat;
    cache->name =
        arena_printf(day->world->arena, "The cache at %s", square_name(unit->square).text);
    return cache;
}

void evacuation_put_down(Day *day, Unit *unit, int event)
{
    if (unit_stores(unit) == 0)
        return;
    Unit *cache = cache_for(day, unit);
    element_of(cache)->guards += element_of(unit)->guards;
    element_of(unit)->guards = 0;
    for (Asset asset = 0; asset < ASSETS; asset++) {
        int count = unit->stores[asset];
        if (count > 0)
            day_record(day, (Deed){event, unit, nullptr, unit->square, {asset, count}});
        supplies_hand_over(unit, cache, asset, count);
    }
}

/* The enemy's guards must be fought first. */
static bool is_open_to(const Unit *cache, const Unit *carrier)
{
    return cache->kind == CACHE &&
           (!unit_is_enemy(carrier, cache) || element_of(cache)->guards == 0);
}

static Unit *cache_with(const Day *day, const Unit *carrier, Asset asset)
{
    Unit *best = nullptr;
    EACH_AROUND (Unit, cache, day->grid, carrier->square, 1)
        if (is_open_to(cache, carrier) && cache->stores[asset] > 0 &&
            (!best || cache->square == carrier->square))
            best = cache;
    return best;
}

/* An internee takes as many guards as may ride with him, but leaves one for each of the others. */
static void take_one(const Day *day, Unit *carrier, Unit *cache, Asset asset)
{
    supplies_hand_over(cache, carrier, asset, 1);
    if (asset != INTERNEES)
        return;
    int guards = MIN(settings_of(day->scenario)->riding_guards,
                     element_of(cache)->guards - cache->stores[INTERNEES]);
    element_of(cache)->guards -= guards;
    element_of(carrier)->guards += guards;
}

static bool take_up(Day *day, Unit *carrier, Asset asset)
{
    bool any = false;
    for (Unit *cache; evacuation_has_room(day->scenario, carrier, asset) &&
                      (cache = cache_with(day, carrier, asset));) {
        int count = 0;
        for (; cache->stores[asset] > 0 && evacuation_has_room(day->scenario, carrier, asset);
             count++)
            take_one(day, carrier, cache, asset);
        day_record(day, (Deed){EVENT_LOADED, carrier, nullptr, cache->square, {asset, count}});
        if (unit_is_enemy(carrier, cache))
            day_record(day,
                       (Deed){EVENT_ASSET_TAKEN, cache, nullptr, cache->square, {asset, count}});
        if (unit_stores(cache) == 0)
            day_remove(day, cache);
        if (cache->gone && unit_is_enemy(carrier, cache))
            sighting_strike_off(day, carrier->army, cache);
        any = true;
    }
    return any;
}

/* Internees first, then chests, then jeroboams. */
static void load(Day *day, Unit *carrier)
{
    int chosen = unit_order(carrier)->number - 1;
    bool any = false;
    if (element_of(carrier)->morale != STEADY) {
        day_record(day, (Deed){EVENT_TOO_JUMPY, carrier, .square = carrier->square});
        return;
    }
    for (int asset = ASSETS - 1; asset >= 0; asset--)
        if (chosen == NONE || chosen == asset)
            any |= take_up(day, carrier, asset);
    if (!any)
        day_record(day, (Deed){EVENT_NOTHING_TO_LOAD, carrier, .square = carrier->square});
}

/* What one puts down, another can take up in the same turn. */
void evacuation_phase_load(Day *day)
{
    g_autoptr(GPtrArray) loaders = g_ptr_array_new();
    EACH (Unit, unit, day->units) {
        if (!element_of(unit)->today.active)
            continue;
        if (routine_verb(unit) == VERB_UNLOAD)
            evacuation_put_down(day, unit, EVENT_UNLOADED);
        else if (routine_verb(unit) == VERB_LOAD)
            g_ptr_array_add(loaders, unit);
    }
    EACH (Unit, carrier, loaders)
        load(day, carrier);
}

static void fly_out(Day *day, Unit *unit)
{
    for (Asset asset = 0; asset < ASSETS; asset++) {
        int count = unit->stores[asset];
        int points = count * settings_of(day->scenario)->points[asset];
        if (count > 0)
            day_record(
                day, (Deed){EVENT_EVACUATED, unit, nullptr, unit->square, {asset, count, points}});
        supplies_eat(unit->army, &unit->stores[asset], count);
        unit->army->score += points;
    }
    element_of(unit)->guards = 0;
    if (unit->kind == CACHE)
        day_remove(day, unit);
}

void evacuation_phase_evacuate(Day *day)
{
    EACH (const Army, army, day->world->armies) {
        Square airfield = evacuation_exit(day->scenario, army->side);
        if (airfield == NONE)
            continue;
        bool held = day->world->towns[map_ground(day->map, airfield)->town].side == army->side;
        bool flown = false;
        EACH_AT (Unit, unit, day->grid, airfield) {
            if (unit->army != army || unit_stores(unit) == 0)
                continue;
            flown = held;
            if (held)
                fly_out(day, unit);
            else
                day_record(day, (Deed){EVENT_EXIT_CLOSED, unit, .square = airfield});
        }
        if (flown)
            day_record_for(day, army->side, NONE,
                           (Deed){EVENT_AIRLIFT, .square = airfield, .values = {army->score}});
    }
}
