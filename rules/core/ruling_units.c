/* Rulings that move, change, give away, add or remove a unit. */
#include "rules/core/ruling.h"

#include "rules/core/day.h"
#include "rules/core/scenario_read.h"
#include "rules/core/words.h"

/* By its id or, if no other unit has it, by its name. */
static Unit *find_unit(const World *world, const Node *root, const char *key)
{
    const char *typed = node_name(root, key, nullptr);
    if (!typed)
        return nullptr;
    g_autoptr(Arena) scratch = arena_new();
    const char *wanted = words_fold(scratch, typed);
    Unit *named = nullptr;
    int namesakes = 0;
    EACH (const Army, army, world->armies) {
        EACH (Unit, unit, army->units) {
            if (g_str_equal(words_fold(scratch, unit->id), wanted))
                return unit;
            if (g_str_equal(words_fold(scratch, unit->name), wanted) && namesakes++ == 0)
                named = unit;
        }
    }
    if (namesakes == 0)
        node_fault(root, key, "there is no unit \"%s\".", typed);
    else if (namesakes > 1)
        node_fault(root, key, "more than one unit is called \"%s\". Use its id.", typed);
    return namesakes == 1 ? named : nullptr;
}

/* The same unit, with no orders, at the end of another army's list. */
static Unit *change_sides(Day *day, Unit *unit, Army *army)
{
    Unit *twin = day_raise_unit(day, army, unit->kind, unit->square);
    memcpy(twin + 1, unit + 1, day->scenario->rules->unit_size - sizeof *unit);
    /* An id such as french/3 would tell how many units the other side has raised. */
    if (!strchr(unit->id, '/'))
        twin->id = unit->id;
    twin->name = g_str_equal(unit->name, unit->id) ? twin->id : unit->name;
    twin->commander = unit->commander;
    for (int store = 0; store < STORES_MAX; store++)
        supplies_hand_over(unit, twin, store, unit->stores[store]);
    day_remove(day, unit);
    day_drop_gone(day);
    return twin;
}

static Unit *change_common_fields(Day *day, Unit *unit, const Node *set)
{
    SeatId seat = scenario_read_seat(day->scenario, set, "seat");
    Army *army =
        seat == NONE ? unit->army : day->world->armies->pdata[day->scenario->seats[seat].side];
    if (army != unit->army)
        unit = change_sides(day, unit, army);
    unit->seat = seat == NONE ? unit->seat : seat;
    unit->name = arena_text(day->world->arena, node_name(set, "name", unit->name));
    unit->commander = arena_text(day->world->arena, node_name(set, "commander", unit->commander));

    Square square = scenario_read_place(day->map, set, "square");
    if (square == NONE)
        return unit;
    if (!map_is_dry(day->map, square))
        node_fault(set, "square", "%s is water.", square_name(square).text);
    day_move(day, unit, square);
    unit->route = (Route){};
    return unit;
}

Ruled ruling_change_unit(World *morning, const Node *root)
{
    const RuleSystem *rules = morning->scenario->rules;
    NODE_OBJECT(root, "reason", "unit", "set");
    Unit *unit = find_unit(morning, root, "unit");
    const char **fields = scenario_unit_fields(root->arena, rules);
    Node set = ruling_read_set(root, fields + UNIT_FIXED_FIELDS);
    if (root->faults->len > 0)
        return (Ruled){};

    g_autoptr(Day) day = day_begin(morning, nullptr, nullptr);
    const Unit *before = arena_copy(day->scratch, unit, rules->unit_size);
    unit = change_common_fields(day, unit, &set);
    int values[UNIT_FIELDS_MAX];
    scenario_read_unit_values(morning, unit, &set, values);
    for (int store = 0; store < rules->store_count; store++)
        ruling_set_store(unit->army, &unit->stores[store],
                         given_or(values[store], unit->stores[store]));
    if (root->faults->len == 0)
        rules->amend(day, unit, before, values, &set);
    const char *subject = unit->army == before->army ? before->name : unit->name;
    return (Ruled){"unit", ruling_tell_changes(morning, subject, &set),
                   .sides = {before->army->side, unit->army->side}};
}

Ruled ruling_add_unit(World *morning, const Node *root)
{
    const Scenario *scenario = morning->scenario;
    NODE_OBJECT(root, "reason", "add");
    Node node = node_field(root, "add");
    node.arena = morning->arena;
    Unit *unit = scenario_read_unit(morning, &node);
    if (root->faults->len > 0)
        return (Ruled){};

    g_autoptr(Day) day = day_begin(morning, nullptr, nullptr);
    if (day->units->len > UNITS_MAX)
        node_fault(&node, nullptr, "the limit is 100,000 units.");
    unit->army->ledger.gained += unit_stores(unit);
    int values[UNIT_FIELDS_MAX];
    for (int i = 0; i < UNIT_FIELDS_MAX; i++)
        values[i] = NONE;
    scenario->rules->amend(day, unit, nullptr, values, &node);
    return (Ruled){"add",
                   arena_printf(morning->arena, "%s joins %s at %s, and takes orders as %s.",
                                unit->name, scenario->seats[unit->seat].name,
                                map_place_text(day->map, day->scratch, unit->square), unit->id),
                   .sides = {unit->army->side, NONE}};
}

Ruled ruling_remove_unit(World *morning, const Node *root)
{
    NODE_OBJECT(root, "reason", "remove");
    Unit *unit = find_unit(morning, root, "remove");
    if (!unit)
        return (Ruled){};
    g_autoptr(Day) day = day_begin(morning, nullptr, nullptr);
    day_remove(day, unit);
    day_drop_gone(day);
    return (Ruled){"remove", arena_printf(morning->arena, "%s is taken off the map.", unit->name),
                   .sides = {unit->army->side, NONE}};
}
