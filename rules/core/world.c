#include "rules/core/world.h"

#include "rules/core/system.h"

World *world_new(const Scenario *scenario)
{
    Arena *arena = scenario_arena_new(scenario);
    World *world = ARENA_NEW(arena, World, 1);
    world->arena = arena;
    world->scenario = scenario;
    world->towns = ARENA_NEW(arena, TownState, scenario->map.town_count);
    for (TownId town = 0; town < scenario->map.town_count; town++)
        world->towns[town].side = NONE;
    world->outcome.winner = NONE;
    world->armies = arena_list(arena);
    world->events = arena_list(arena);
    world->news = arena_list(arena);
    return world;
}

World *world_copy(const World *world)
{
    const Scenario *scenario = world->scenario;
    World *copy = world_new(scenario);
    copy->day = world->day;
    copy->outcome = world->outcome;
    memcpy(copy->towns, world->towns, sizeof(TownState) * scenario->map.town_count);
    EACH (const Army, army, world->armies)
        g_ptr_array_add(copy->armies, army_copy(copy->arena, scenario, army));
    return copy;
}

World *world_ref(World *world)
{
    arena_ref(world->arena);
    return world;
}

void world_free(World *world)
{
    arena_unref(world->arena);
}

Unit *world_raise_unit(World *world, Army *army, int kind, Square square)
{
    const Side *side = &world->scenario->sides[army->side];
    Unit *unit = army_add_unit(world->arena, world->scenario, army, kind, square);
    unit->id = unit->name = arena_printf(world->arena, "%s/%d", side->id, ++army->raised);
    unit->seat = side->first_seat;
    return unit;
}

void world_open_books(World *world)
{
    EACH (Army, army, world->armies)
        army->ledger = (Ledger){.opening = army_supplies(army)};
}

void world_hand_out_events(World *world)
{
    world->witnessed = ARENA_NEW(world->arena, GPtrArray *, world->armies->len);
    for (guint side = 0; side < world->armies->len; side++)
        world->witnessed[side] = arena_list(world->arena);
    EACH (Event, event, world->events) {
        g_ptr_array_add(world->witnessed[event->who.side], event);
        if (world->scenario->rules->events[event->kind].witnesses == WITNESS_BOTH &&
            event->whom.side != event->who.side)
            g_ptr_array_add(world->witnessed[event->whom.side], event);
    }
}

bool *world_list_busy_seats(Arena *arena, const World *world)
{
    const RuleSystem *rules = world->scenario->rules;
    bool *busy = ARENA_NEW(arena, bool, world->scenario->seat_count);
    EACH (const Army, army, world->armies) {
        EACH (const Unit, unit, army->units) {
            if (unit->plan.count == 0 || !rules->kinds[unit->kind].commanded)
                continue;
            const Verb *verb = &rules->verbs[unit->plan.orders->verb];
            busy[unit->seat] |=
                unit->plan.count > 1 || !(verb->endless || verb->role == VERB_CIRCLES);
        }
    }
    return busy;
}
