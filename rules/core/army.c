#include "rules/core/army.h"

#include "rules/core/system.h"

Army *army_new(Arena *arena, SideId side)
{
    Army *army = ARENA_NEW(arena, Army, 1);
    army->side = side;
    army->units = arena_list(arena);
    army->depots = arena_list(arena);
    army->contacts = arena_list(arena);
    return army;
}

static Unit *unit_copy(Arena *arena, const Scenario *scenario, const Unit *unit)
{
    Unit *copy = arena_copy(arena, unit, scenario->rules->unit_size);
    copy->id = arena_text(arena, unit->id);
    copy->name = arena_text(arena, unit->name);
    copy->commander = arena_text(arena, unit->commander);
    copy->plan = plan_copy(arena, unit->plan);
    copy->given = (Plan){};
    copy->route.path.steps = ARENA_COPY(arena, unit->route.path.steps, unit->route.path.length);
    return copy;
}

Army *army_copy(Arena *arena, const Scenario *scenario, const Army *army)
{
    Army *copy = ARENA_COPY(arena, army, 1);
    copy->briefing = nullptr;
    copy->units = arena_list(arena);
    copy->depots = arena_list(arena);
    copy->contacts = arena_list(arena);
    EACH (const Unit, unit, army->units) {
        Unit *twin = unit_copy(arena, scenario, unit);
        twin->army = copy;
        g_ptr_array_add(copy->units, twin);
    }
    EACH (const Depot, depot, army->depots) {
        Depot *twin = ARENA_COPY(arena, depot, 1);
        twin->army = copy;
        twin->plan = plan_copy(arena, depot->plan);
        g_ptr_array_add(copy->depots, twin);
    }
    EACH (const Contact, contact, army->contacts)
        g_ptr_array_add(copy->contacts, ARENA_COPY(arena, contact, 1));
    return copy;
}

Unit *army_add_unit(Arena *arena, const Scenario *scenario, Army *army, int kind, Square square)
{
    Unit *unit = arena_alloc(arena, scenario->rules->unit_size);
    *unit = (Unit){.army = army, .serial = ++army->serials, .kind = kind, .square = square};
    g_ptr_array_add(army->units, unit);
    return unit;
}

Depot *army_add_depot(Arena *arena, const Scenario *scenario, Army *army, TownId town)
{
    Depot *depot = ARENA_NEW(arena, Depot, 1);
    *depot = (Depot){.army = army, .town = town, .seat = scenario->sides[army->side].first_seat};
    g_ptr_array_add(army->depots, depot);
    return depot;
}

static int compare_serial(const void *serial, const void *slot)
{
    return *(const int *)serial - (*(Unit *const *)slot)->serial;
}

Unit *army_find_unit(const Army *army, int serial)
{
    if (army->units->len == 0)
        return nullptr;
    Unit **slot =
        bsearch(&serial, army->units->pdata, army->units->len, sizeof(void *), compare_serial);
    return slot && !(*slot)->gone ? *slot : nullptr;
}

gint64 army_supplies(const Army *army)
{
    gint64 total = army->reserve;
    EACH (const Unit, unit, army->units)
        total += unit_stores(unit);
    EACH (const Depot, depot, army->depots)
        total += depot->stock;
    return total;
}

gint64 army_losses(const Army *army)
{
    gint64 total = 0;
    for (int cause = 0; cause < LOSS_CAUSES_MAX; cause++)
        total += army->losses[cause];
    return total;
}

void unit_set_plan(Unit *unit, Plan plan)
{
    if (!plan_equal(unit->plan, plan))
        unit->route = (Route){};
    unit->plan = plan;
}

Order *unit_order(const Unit *unit)
{
    return unit->plan.count > 0 ? unit->plan.orders : nullptr;
}

int unit_stores(const Unit *unit)
{
    int total = 0;
    for (int store = 0; store < STORES_MAX; store++)
        total += unit->stores[store];
    return total;
}
