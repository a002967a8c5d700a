#include "rules/core/world.h"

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
