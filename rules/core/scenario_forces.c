/* Reads the secret part of a scenario: depots, briefings and units. */
#include "rules/core/scenario_read.h"

#include "rules/core/system.h"
#include "rules/core/words.h"

enum { BRIEFING_LETTERS_MAX = 20'000 };

/* What reading each unit needs. */
typedef struct {
    World *world;
    const char **fields, **kinds;
    GHashTable *units_by_key;
} Muster;

static void read_depot(World *world, Scenario *scenario, TownId town, const Node *node)
{
    SideId side = world->towns[town].side;
    if (!NODE_OBJECT(node, "stock", "main"))
        return;
    if (side == NONE) {
        node_fault(node, nullptr, "a town with a depot needs a \"side\".");
        return;
    }
    Depot *depot = army_add_depot(world->arena, scenario, world->armies->pdata[side], town);
    depot->stock = node_number(node, "stock", 0, SUPPLY_MAX, NONE);
    if (!node_switch(node, "main", false))
        return;
    TownId *main_depot = &scenario->sides[side].main_depot;
    if (*main_depot != NONE)
        node_fault(node, "main", "this side's main depot is already %s. Keep only one.",
                   scenario->map.towns[*main_depot].name);
    *main_depot = town;
}

static void read_holdings(World *world, Scenario *scenario, const Node *root)
{
    Node map = node_field(root, "map");
    Node towns = node_field(&map, "towns");
    for (TownId town = 0; town < scenario->map.town_count; town++) {
        Node item = node_item(&towns, town);
        Node depot = node_field(&item, "depot");
        world->towns[town].side = scenario_read_side(scenario, &item, "side");
        if (depot.json && scenario->rules->keeps_depots)
            read_depot(world, scenario, town, &depot);
    }
}

static int read_comrade(const Muster *muster, const Unit *unit, const Node *node, const char *key)
{
    const char *id = node_name(node, key, nullptr);
    if (!id)
        return NONE;
    void *found = nullptr;
    bool listed = g_hash_table_lookup_extended(muster->units_by_key, words_fold(node->arena, id),
                                               nullptr, &found);
    const Unit *other = found;
    if (other && other != unit && other->army == unit->army)
        return other->serial;
    if (listed && !other)
        node_fault(node, key, "\"%s\" has a fault of its own. Mend that first.", id);
    else
        node_fault(node, key, "no unit \"%s\" of this side is listed above this one.", id);
    return NONE;
}

/* A nought, as a spreadsheet has in a column that is for other kinds, says nothing. */
static void read_values(const Muster *muster, const Unit *unit, const Node *node, int *values)
{
    const Scenario *scenario = muster->world->scenario;
    for (int i = 0; i < scenario->rules->unit_field_count; i++) {
        const Field *field = &scenario->rules->unit_fields[i];
        values[i] = field->type == FIELD_UNIT ? read_comrade(muster, unit, node, field->name)
                                              : scenario_read_field(&scenario->map, node, field);
        if (values[i] == NONE || field->kinds & SUBJECT(unit->kind))
            continue;
        if (values[i] != 0 || (field->type != FIELD_NUMBER && field->type != FIELD_SWITCH))
            node_fault(node, field->name, "this kind of unit has no such field. Take it out.");
        values[i] = NONE;
    }
}

static Unit *read_unit(const Muster *muster, const Node *node)
{
    World *world = muster->world;
    const Scenario *scenario = world->scenario;
    if (!node_object(node, muster->fields))
        return nullptr;
    node_require(node, "kind");
    node_require(node, "seat");
    node_require(node, "square");
    int kind = node_choice(node, "kind", muster->kinds, NONE);
    SeatId seat = scenario_read_seat(scenario, node, "seat");
    Square square = scenario_read_place(&scenario->map, node, "square");
    if (kind == NONE || seat == NONE || square == NONE || scenario->seats[seat].side == NONE) {
        scenario_read_id(node, muster->units_by_key, nullptr);
        return nullptr;
    }
    scenario_require_dry(&scenario->map, node, square);

    Army *army = world->armies->pdata[scenario->seats[seat].side];
    Unit *unit = army_add_unit(world->arena, scenario, army, kind, square);
    unit->seat = seat;
    const char *id = scenario_read_id(node, muster->units_by_key, unit);
    unit->id = id ? id : "this unit";
    unit->name = node_name(node, "name", unit->id);
    unit->commander = node_name(node, "commander", nullptr);

    int values[UNIT_FIELDS_MAX];
    read_values(muster, unit, node, values);
    memcpy(unit->stores, values, sizeof(int) * scenario->rules->store_count);
    scenario->rules->muster(world, unit, values, node);
    return unit;
}

const char **scenario_unit_fields(Arena *arena, const RuleSystem *rules)
{
    static const char *const common[] = {"id", "kind", "name", "commander", "seat", "square"};
    return scenario_field_names(arena, common, G_N_ELEMENTS(common), rules->unit_fields,
                                rules->unit_field_count);
}

/* `only` is the army whose units can be named, or nullptr for all. */
static Muster start_muster(Arena *scratch, World *world, const Army *only)
{
    const RuleSystem *rules = world->scenario->rules;
    Muster muster = {
        .world = world,
        .fields = scenario_unit_fields(scratch, rules),
        .kinds = ARENA_NEW(scratch, const char *, rules->kind_count + 1),
        .units_by_key = arena_table(scratch),
    };
    for (int i = 0; i < rules->kind_count; i++)
        muster.kinds[i] = rules->kinds[i].name;
    EACH (const Army, army, world->armies)
        if (!only || army == only)
            EACH (Unit, unit, army->units)
                g_hash_table_insert(muster.units_by_key, (char *)words_fold(scratch, unit->id),
                                    unit);
    return muster;
}

Unit *scenario_read_unit(World *world, const Node *node)
{
    g_autoptr(Arena) scratch = arena_new();
    Muster muster = start_muster(scratch, world, nullptr);
    return read_unit(&muster, node);
}

void scenario_read_unit_values(World *world, const Unit *unit, const Node *node, int *values)
{
    g_autoptr(Arena) scratch = arena_new();
    Muster muster = start_muster(scratch, world, unit->army);
    read_values(&muster, unit, node, values);
}

static void read_units(World *world, const Node *root)
{
    g_autoptr(Arena) scratch = arena_new();
    Muster muster = start_muster(scratch, world, nullptr);
    Node units = node_field(root, "units");
    node_require(root, "units");
    if (json_is_string(units.json)) {
        node_fault(&units, nullptr,
                   "this names a file, and the server opens no file. Import it in the editor, or "
                   "send what \"etape scenario build\" prints.");
        return;
    }
    for (int i = 0, count = node_length(&units, UNITS_MAX, "units"); i < count; i++) {
        Node item = node_item(&units, i);
        read_unit(&muster, &item);
    }
}

void scenario_read_forces(World *world, Scenario *scenario, const Node *root)
{
    Node sides = node_field(root, "sides");
    for (SideId side = 0; side < scenario->side_count; side++) {
        Node item = node_item(&sides, side);
        Army *army = army_new(world->arena, side);
        army->briefing = node_text(&item, "briefing", BRIEFING_LETTERS_MAX, nullptr);
        g_ptr_array_add(world->armies, army);
    }
    read_holdings(world, scenario, root);
    read_units(world, root);
}
