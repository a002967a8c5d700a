#include "rules/core/scenario.h"

#include "rules/core/system.h"
#include "rules/core/words.h"

const Scenario *scenario_ref(const Scenario *scenario)
{
    arena_ref(scenario->arena);
    return scenario;
}

void scenario_unref(const Scenario *scenario)
{
    arena_unref(scenario->arena);
}

static const void *look_up(GHashTable *table, const char *id)
{
    const void *found = g_hash_table_lookup(table, id);
    if (found)
        return found;
    g_autoptr(Arena) scratch = arena_new();
    return g_hash_table_lookup(table, words_fold(scratch, id));
}

SideId scenario_find_side(const Scenario *scenario, const char *id)
{
    const Side *side = look_up(scenario->sides_by_key, id);
    return side ? (SideId)(side - scenario->sides) : NONE;
}

SeatId scenario_find_seat(const Scenario *scenario, const char *id)
{
    const Seat *seat = look_up(scenario->seats_by_key, id);
    return seat ? (SeatId)(seat - scenario->seats) : NONE;
}

Arena *scenario_arena_new(const Scenario *scenario)
{
    Arena *arena = arena_new();
    arena_own(arena, arena_ref(scenario->arena), (GDestroyNotify)arena_unref);
    return arena;
}

Scenario *scenario_vary(const Scenario *scenario, Arena *arena)
{
    Arena *own = arena_own(arena, scenario_arena_new(scenario), (GDestroyNotify)arena_unref);
    Scenario *copy = ARENA_COPY(own, scenario, 1);
    copy->arena = own;
    copy->settings = arena_copy(own, scenario->settings, scenario->rules->settings_size);
    copy->varied = true;
    return copy;
}
