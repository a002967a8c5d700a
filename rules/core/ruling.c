#include "rules/core/ruling.h"

#include "rules/core/day.h"
#include "rules/core/scenario_read.h"
#include "rules/core/tabletop.h"
#include "rules/core/words.h"

enum { RESERVE_MAX = 1'000'000 };

World *ruling_open_morning(const World *evening)
{
    World *morning = world_copy(evening);
    morning->verdicts = arena_list(morning->arena);
    if (world_is_morning(evening))
        tabletop_copy_verdicts(morning, evening);
    else
        world_open_books(morning);
    /* Its views stand in for the evening's, so they keep what only a report needs. */
    EACH (Army, army, morning->armies) {
        const Army *before = evening->armies->pdata[army_index];
        army->briefing = arena_text(morning->arena, before->briefing);
        EACH (Unit, unit, army->units)
            unit->given =
                plan_copy(morning->arena, ((Unit *)before->units->pdata[unit_index])->given);
    }
    return morning;
}

void ruling_set_store(Army *army, int *store, int amount)
{
    if (amount > *store)
        supplies_gain(army, store, amount - *store);
    else
        supplies_lose(army, store, *store - amount);
}

Node ruling_read_set(const Node *root, const char *const *known)
{
    Node set = node_field(root, "set");
    if (node_require(root, "set") && node_object(&set, known) && json_object_size(set.json) == 0)
        node_fault(&set, nullptr, "this changes nothing.");
    return set;
}

static void append_verb(GString *out, const char *field, const Wording *wording)
{
    static const char *const verbs[][2] = {
        {"square", "is moved to "}, {"seat", "is given to seat "}, {"name", "is renamed "}};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (g_str_equal(field, verbs[i][0])) {
            g_string_append(out, verbs[i][1]);
            return;
        }
    }
    if (g_str_equal(field, "days"))
        g_string_append_printf(out, "now ends with %s ", wording->turn);
    else
        g_string_append_printf(out, "now has %s ", field);
}

const char *ruling_tell_changes(const World *morning, const char *subject, const Node *set)
{
    g_autoptr(GString) text = g_string_new(subject);
    g_string_append_c(text, ' ');
    int index = 0;
    const char *key;
    json_t *value;
    json_object_foreach (set->json, key, value) {
        g_autofree char *figures = json_dumps(value, JSON_ENCODE_ANY);
        words_append_separator(text, index++, (int)json_object_size(set->json), "and");
        append_verb(text, key, &morning->scenario->rules->wording);
        g_string_append(text, json_is_string(value) ? json_string_value(value) : figures);
    }
    return words_tidy(morning->arena, g_string_append_c(text, '.')->str);
}

/* Whoever gets a town gets its depot, as one who takes it does. */
static void hand_over(Day *day, TownId town, SideId side, const Node *set)
{
    Square square = day->map->towns[town].square;
    EACH_AT (const Unit, unit, day->grid, square) {
        if (unit->army->side != side) {
            node_fault(set, "side", "%s is in the town. Move or remove it first.", unit->id);
            return;
        }
    }
    day->world->towns[town].side = side;
    Depot *depot = day_depot_at(day, square);
    int stock = depot ? day_remove_depot(day, depot) : 0;
    if (depot && side != NONE) {
        Army *army = day->world->armies->pdata[side];
        supplies_gain(army, &day_found_depot(day, army, town)->stock, stock);
    }
}

static void stock_town(Day *day, TownId town, const Node *set)
{
    SideId side = day->world->towns[town].side;
    int stock = node_number(set, "stock", 0, SUPPLY_MAX, 0);
    Square square = day->map->towns[town].square;
    if (side != NONE && day->scenario->rules->keeps_depots && !day_depot_at(day, square)) {
        day_found_depot(day, day->world->armies->pdata[side], town)->founded = day->world->day;
        day->scenario->rules->settle(day, set);
    }
    Depot *depot = day_depot_at(day, square);
    if (depot)
        ruling_set_store(depot->army, &depot->stock, stock);
    else
        node_fault(set, "stock",
                   "this town can have no depot: it is neutral, or its side keeps none.");
}

static Ruled change_town(World *morning, const Node *root)
{
    const Scenario *scenario = morning->scenario;
    NODE_OBJECT(root, "reason", "town", "set");
    TownId town = scenario_read_town(&scenario->map, root, "town");
    Node set = ruling_read_set(root, (const char *const[]){"side", "stock", nullptr});
    bool changes_hands = json_object_get(set.json, "side");
    SideId side = scenario_read_side(scenario, &set, "side");
    if (root->faults->len > 0)
        return (Ruled){};
    /* One is for all to know, and the other for one side. */
    if (changes_hands && json_object_size(set.json) > 1)
        node_fault(&set, nullptr,
                   "set the side and the stock in two rulings, since only the side is public.");

    g_autoptr(Day) day = day_begin(morning, nullptr, nullptr);
    const char *name = scenario->map.towns[town].name;
    if (!changes_hands) {
        node_require(&set, "stock");
        stock_town(day, town, &set);
        return (Ruled){"stock", ruling_tell_changes(morning, name, &set),
                       .sides = {morning->towns[town].side, NONE}};
    }
    if (side != morning->towns[town].side)
        hand_over(day, town, side, &set);
    return (Ruled){"town",
                   arena_printf(morning->arena, "%s is now held by %s.", name,
                                side == NONE ? "nobody" : scenario->sides[side].name),
                   {NONE, NONE},
                   .is_public = true};
}

static Ruled change_reserve(World *morning, const Node *root)
{
    const Scenario *scenario = morning->scenario;
    NODE_OBJECT(root, "reason", "side", "set");
    SideId side = scenario_read_side(scenario, root, "side");
    Node set = ruling_read_set(root, (const char *const[]){"reserve", nullptr});
    int reserve = node_number(&set, "reserve", 0, RESERVE_MAX, NONE);
    if (root->faults->len > 0 || !node_require(&set, "reserve"))
        return (Ruled){};
    if (!side_keeps_reserve(scenario, side))
        node_fault(&set, "reserve", "this side keeps no reserve.");
    Army *army = morning->armies->pdata[side];
    ruling_set_store(army, &army->reserve, reserve);
    return (Ruled){"stock", ruling_tell_changes(morning, scenario->sides[side].name, &set),
                   .sides = {side, NONE}};
}

static Ruled change_settings(World *morning, const Node *root)
{
    NODE_OBJECT(root, "reason", "settings");
    Node settings = node_field(root, "settings");
    Scenario *varied = scenario_vary(morning->scenario, morning->arena);
    morning->scenario = varied;
    scenario_read_settings(varied, &settings, "days");
    varied->days = node_number(&settings, "days", morning->day + 1, DAYS_MAX, varied->days);
    if (json_is_object(settings.json) && json_object_size(settings.json) == 0)
        node_fault(&settings, nullptr, "this changes nothing.");
    EACH (const Army, army, morning->armies)
        EACH (Unit, unit, army->units)
            unit->route = (Route){};
    return (Ruled){"settings",
                   ruling_tell_changes(morning, "The campaign", &settings),
                   {NONE, NONE},
                   .is_public = true};
}

static Ruled end_campaign(World *morning, const Node *root)
{
    NODE_OBJECT(root, "reason", "end", "winner");
    if (!node_switch(root, "end", true))
        node_fault(root, "end", "this can only be true.");
    if (!json_object_get(root->json, "winner"))
        node_fault(root, "winner", "name a side, or give null for a draw.");
    SideId winner = scenario_read_side(morning->scenario, root, "winner");
    morning->outcome = (Outcome){.over = true, .winner = winner};
    const char *text = winner == NONE
                           ? "The campaign is ended, and drawn."
                           : arena_printf(morning->arena, "The campaign is ended, and won by %s.",
                                          morning->scenario->sides[winner].name);
    return (Ruled){"end", text, {NONE, NONE}, .is_public = true, .closes_day = true};
}

/* While others fight on, a side that has conceded leaves the map. */
static void disband(World *morning, Army *army)
{
    g_autoptr(Day) day = day_begin(morning, nullptr, nullptr);
    EACH (Unit, unit, army->units)
        day_remove(day, unit);
    day_drop_gone(day);
    while (army->depots->len > 0)
        day_remove_depot(day, army->depots->pdata[army->depots->len - 1]);
    for (TownId town = 0; town < day->map->town_count; town++)
        if (morning->towns[town].side == army->side)
            morning->towns[town].side = NONE;
    supplies_lose(army, &army->reserve, army->reserve);
}

static Ruled concede(World *morning, const Node *root)
{
    NODE_OBJECT(root, "reason", "concede");
    SideId side = scenario_read_side(morning->scenario, root, "concede");
    if (side == NONE)
        return (Ruled){};
    Army *beaten = morning->armies->pdata[side];
    if (beaten->conceded)
        node_fault(root, "concede", "this side has already conceded.");
    beaten->conceded = true;

    int left = 0;
    SideId last = NONE;
    EACH (const Army, army, morning->armies) {
        left += !army->conceded;
        last = army->conceded ? last : army->side;
    }
    if (left > 1)
        disband(morning, beaten);
    else
        morning->outcome = (Outcome){.over = true, .winner = last};
    return (Ruled){"concession",
                   arena_printf(morning->arena, "The campaign is conceded by %s.",
                                morning->scenario->sides[side].name),
                   {NONE, NONE},
                   .is_public = true,
                   .closes_day = left <= 1};
}

/* Each kind of ruling is known by a field that no kind above it has. */
static const struct {
    const char *field;
    Ruled (*apply)(World *morning, const Node *root);
} kinds[] = {
    {"unit", ruling_change_unit},      {"add", ruling_add_unit},
    {"remove", ruling_remove_unit},    {"town", change_town},
    {"side", change_reserve},          {"settings", change_settings},
    {"battle", tabletop_take_verdict}, {"end", end_campaign},
    {"winner", end_campaign},          {"concede", concede},
};

Ruled ruling_apply(World *morning, const Node *root)
{
    g_assert(world_is_morning(morning));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!node_has(root, kinds[i].field))
            continue;
        Ruled ruled = kinds[i].apply(morning, root);
        if (root->faults->len == 0) {
            g_autoptr(Day) day = day_begin(morning, nullptr, nullptr);
            morning->scenario->rules->settle(day, root);
        }
        return ruled;
    }
    node_fault(root, nullptr,
               "a ruling needs one of the fields unit, add, remove, town, side, settings, battle, "
               "end, concede, note, orders or withdraw.");
    return (Ruled){};
}
