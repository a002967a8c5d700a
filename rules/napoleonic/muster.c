#include "rules/napoleonic/muster.h"

#include "rules/core/declare.h"
#include "rules/core/document.h"
#include "rules/napoleonic/bands.h"
#include "rules/napoleonic/supply.h"
#include "rules/napoleonic/towns.h"

enum { STACK_MAX = 100 };

#define IRREGULARS (SUBJECT(MILITIA) | SUBJECT(GUERRILLA))
#define FOOT (SUBJECT(CORPS) | SUBJECT(BRIGADE) | IRREGULARS)

/* clang-format off */
const Field muster_fields[MUSTER_FIELDS] = {
    [MUSTER_SUPPLY] = {"supply", FIELD_NUMBER, 0, SUPPLY_MAX, .nouns = "supply|supplies",
        .kinds = SUBJECT(CORPS) | IRREGULARS | SUBJECT(CONVOY),
        .help = "What it carries; full unless said, but a convoy needs a load"},
    [MUSTER_INFANTRY] = {"infantry", FIELD_NUMBER, 0, BRIGADES_MAX, .kinds = FOOT,
        .help = "Infantry brigades; only a corps has more than one"},
    [MUSTER_CAVALRY] = {"cavalry", FIELD_NUMBER, 0, BRIGADES_MAX,
        .kinds = SUBJECT(CORPS) | SUBJECT(CAVALRY),
        .help = "Cavalry brigades; only a corps has more than one"},
    [MUSTER_GUNS] = {"guns", FIELD_NUMBER, 0, GUNS_MAX, .kinds = SUBJECT(CORPS), .help = "Guns"},
    [MUSTER_LOST] = {"lost", FIELD_NUMBER, 0, BRIGADES_MAX * BRIGADE_STEPS,
        .kinds = FOOT | SUBJECT(CAVALRY), .help = "Steps already lost"},
    [MUSTER_CORPS] = {"corps", FIELD_UNIT, .kinds = SUBJECT(BRIGADE) | SUBJECT(CAVALRY),
        .help = "The corps, listed above it, that it can rejoin"},
    [MUSTER_TOWN] = {"town", FIELD_TOWN, .kinds = IRREGULARS,
        .help = "Its town; the one whose block it stands in, unless said"},
    [MUSTER_HIDEOUT] = {"hideout", FIELD_PLACE, .kinds = IRREGULARS, .help = "Where it hides"},
    [MUSTER_TO] = {"to", FIELD_TOWN, .kinds = SUBJECT(CONVOY),
        .help = "The town that it is bound for"},
};

const Field muster_side_fields[SIDE_FIELDS] = {
    [SIDE_SUPPLY] = {"supply", FIELD_CHOICE,
        .choices = WORDS("detached", "reserve", "convoy", "local"),
        .help = "Its doctrine of supply; detached unless said"},
};
/* clang-format on */

static void muster_losses(Troops *troops, int lost, const Node *node)
{
    if (lost == NONE)
        return;
    Arm *arm = troops->unit.kind == CAVALRY ? &troops->cavalry : &troops->infantry;
    int most = arm->count * (BRIGADE_STEPS - 1);
    if (lost > most)
        node_fault(node, "lost", "this unit can have lost at most %d steps.", most);
    memset(arm->steps, BRIGADE_STEPS, arm->count);
    for (int i = 0; i < MIN(lost, most); i++)
        arm->steps[arm_strongest(arm)]--;
}

static void muster_strength(const Settings *settings, Troops *troops, const int *values,
                            const Node *node)
{
    Kind kind = troops->unit.kind;
    int usual[MUSTER_FIELDS] = {[MUSTER_INFANTRY] = kind != CAVALRY && kind != CONVOY,
                                [MUSTER_CAVALRY] = kind == CAVALRY};
    if (kind == CORPS) {
        usual[MUSTER_INFANTRY] = given_or(values[MUSTER_INFANTRY], settings->corps_infantry);
        usual[MUSTER_CAVALRY] = given_or(values[MUSTER_CAVALRY], settings->corps_cavalry);
        usual[MUSTER_GUNS] = given_or(values[MUSTER_GUNS], settings->corps_guns);
        if (usual[MUSTER_INFANTRY] == 0)
            node_fault(node, "infantry", "a corps needs at least one infantry brigade.");
    }
    for (int field = MUSTER_INFANTRY; field <= MUSTER_GUNS; field++)
        if (values[field] > 0 && values[field] != usual[field])
            node_fault(node, muster_fields[field].name,
                       "this counts brigades or guns, and this kind of unit has %d.", usual[field]);
    for (int i = 0; i < usual[MUSTER_INFANTRY]; i++)
        arm_add(&troops->infantry, BRIGADE_STEPS);
    for (int i = 0; i < usual[MUSTER_CAVALRY]; i++)
        arm_add(&troops->cavalry, BRIGADE_STEPS);
    troops->guns = usual[MUSTER_GUNS];

    muster_losses(troops, values[MUSTER_LOST], node);
}

static void muster_supply(const Scenario *scenario, Unit *unit, const Node *node)
{
    SideId side = unit->army->side;
    int most = 0;
    if (unit->kind == CORPS)
        most = settings_capacity(scenario, side);
    else if (unit->kind == MILITIA || unit->kind == GUERRILLA)
        most = settings_of(scenario)->militia_supply;
    else if (unit->kind == CONVOY)
        most = settings_load(scenario, side);

    if (unit->kind == CONVOY && unit->supply <= 0)
        node_fault(node, "supply", "a convoy needs a load.");
    if (unit->supply > most)
        node_fault(node, "supply", "this unit carries at most %d under its side's doctrine.", most);
    unit->supply = given_or(unit->supply, most);
}

/* The town whose block the square is in, or else the square itself. */
static Square find_centre(const Scenario *scenario, Square square)
{
    int block = settings_of(scenario)->band_block;
    Square best = NONE;
    for (int down = -block; down <= block; down++) {
        for (int across = -block; across <= block; across++) {
            Square near = square + square_at(across, down);
            if (map_holds(&scenario->map, near) && map_ground(&scenario->map, near)->town != NONE &&
                (best == NONE || square_steps(near, square) < square_steps(best, square)))
                best = near;
        }
    }
    return given_or(best, square);
}

static void muster_irregulars(const World *world, Troops *troops, const int *values,
                              const Node *node)
{
    const Scenario *scenario = world->scenario;
    const Unit *unit = &troops->unit;
    TownId town = map_ground(&scenario->map, unit->square)->town;
    troops->centre = values[MUSTER_TOWN] == NONE ? find_centre(scenario, unit->square)
                                                 : scenario->map.towns[values[MUSTER_TOWN]].square;
    troops->hideout =
        given_or(values[MUSTER_HIDEOUT], unit->kind == GUERRILLA ? unit->square : NONE);
    if (unit->kind == MILITIA && (town == NONE || world->towns[town].side != unit->army->side ||
                                  troops->centre != unit->square))
        node_fault(node, "square", "militia must stand in its own town, held by its side.");
    else if (!band_block_holds(scenario, troops, unit->square))
        node_fault(node, "square", "a band must be in the block round its town.");
    else if (troops->hideout != NONE && (!band_block_holds(scenario, troops, troops->hideout) ||
                                         !map_is_dry(&scenario->map, troops->hideout)))
        node_fault(node, "hideout", "this must be dry ground in the block round its town.");
}

static void muster_attachments(Unit *unit, const Scenario *scenario, const int *values,
                               const Node *node)
{
    Troops *troops = troops_of(unit);
    troops->bound = given_or(values[MUSTER_TO], troops->bound);
    troops->corps = given_or(values[MUSTER_CORPS], troops->corps);
    if (values[MUSTER_CORPS] != NONE && army_find_unit(unit->army, troops->corps)->kind != CORPS)
        node_fault(node, "corps", "this is not a corps.");

    if (unit->kind == CONVOY && !map_ground(&scenario->map, unit->square)->roads)
        node_fault(node, "square", "a convoy must be on a road.");
    if (unit->kind == CONVOY && doctrine_of(scenario, unit->army->side) == DOCTRINE_LOCAL)
        node_fault(node, "kind", "a side whose supply is \"local\" has no convoys.");
}

void muster_unit(World *world, Unit *unit, const int *values, const Node *node)
{
    const Scenario *scenario = world->scenario;
    troops_init(unit);

    muster_strength(settings_of(scenario), troops_of(unit), values, node);
    muster_supply(scenario, unit, node);
    muster_attachments(unit, scenario, values, node);
    if (unit->kind == MILITIA || unit->kind == GUERRILLA)
        muster_irregulars(world, troops_of(unit), values, node);
}

/* Against those that came onto its square before it, so that each clash is told once. */
static void check_stack(const Day *day, const Unit *unit, const Node *node, const char *key)
{
    int count = 0;
    EACH_AT (const Unit, other, day->grid, unit->square) {
        if (other == unit)
            return;
        bool a_corps = unit->kind == CORPS || other->kind == CORPS;
        bool clash = unit_is_enemy(unit, other) ? a_corps : a_corps && unit->kind == other->kind;
        if (clash || ++count == STACK_MAX) {
            node_fault(node, key, "%s cannot share %s with %s: %s", unit->id,
                       square_name(unit->square).text, other->id,
                       clash ? "a corps shares its square only with friendly detachments."
                             : "the limit is 100 units a square.");
            return;
        }
    }
}

static void check_costs(const Settings *settings, const Node *root)
{
    int dearest = settings->convoy_cost;
    for (size_t i = 0; i < G_N_ELEMENTS(settings->foot_costs); i++)
        dearest = MAX(dearest, MAX(settings->foot_costs[i], settings->cavalry_costs[i]));
    if (dearest > settings->day_points)
        node_fault(root, "settings", "a square costs %d points, but day_points is only %d.",
                   dearest, settings->day_points);
}

/* Under the convoy doctrine every town that the side holds starts with a stock. */
static void stock_towns(Day *day)
{
    for (TownId town = 0; town < day->map->town_count; town++) {
        SideId side = day->world->towns[town].side;
        if (side == NONE || doctrine_of(day->scenario, side) != DOCTRINE_CONVOY ||
            day_depot_at(day, day->map->towns[town].square))
            continue;
        Depot *depot = day_found_depot(day, day->world->armies->pdata[side], town);
        depot->stock = settings_of(day->scenario)->town_stock;
        depot->founded = 0;
    }
}

static bool has_garrison(const Day *day, const Depot *depot)
{
    EACH_AT (const Unit, unit, day->grid, day->map->towns[depot->town].square)
        if (unit->army == depot->army && troops_can_garrison(unit))
            return true;
    return false;
}

/* A depot that a scenario starts with is already manned. */
static void man_depot(Day *day, Depot *depot)
{
    const Town *town = &day->map->towns[depot->town];
    bool convoy = doctrine_of(day->scenario, depot->army->side) == DOCTRINE_CONVOY;
    depot->stock = given_or(depot->stock, convoy ? settings_of(day->scenario)->town_stock : 0);
    if (has_garrison(day, depot))
        return;
    Unit *garrison = day_raise_unit(day, depot->army, BRIGADE, town->square);
    troops_init(garrison);
    garrison->name = arena_printf(day->world->arena, "%s garrison", town->name);
    arm_add(&troops_of(garrison)->infantry, BRIGADE_STEPS);
}

static void apply_doctrine(const Scenario *scenario, Army *army, const Node *root)
{
    Node sides = node_field(root, "sides");
    Node side = node_item(&sides, army->side);
    Doctrine doctrine = doctrine_of(scenario, army->side);
    Depot *main_depot = supply_main_depot(scenario, army);
    if (doctrine == DOCTRINE_LOCAL && army->depots->len > 0)
        node_fault(&side, "supply", "a \"local\" side keeps no depots. Take out the one at %s.",
                   scenario->map.towns[((Depot *)army->depots->pdata[0])->town].name);
    if (doctrine != DOCTRINE_RESERVE && doctrine != DOCTRINE_CONVOY)
        return;
    if (!main_depot)
        node_fault(&side, "supply", "this doctrine needs a town with \"depot\": {\"main\": true}.");
    else if (doctrine == DOCTRINE_RESERVE)
        main_depot->stock += supply_shortfall(scenario, army);
    else
        army->reserve = settings_of(scenario)->convoy_reserve;
}

void muster_world(World *world, const Node *root)
{
    g_autoptr(Day) day = day_begin(world, nullptr, nullptr);
    EACH (const Army, army, world->armies)
        EACH (Depot, depot, army->depots)
            man_depot(day, depot);
    stock_towns(day);
    EACH (const Unit, unit, day->units)
        check_stack(day, unit, root, "units");
    EACH (Army, army, world->armies) {
        EACH (Depot, depot, army->depots)
            depot->manned = has_garrison(day, depot);
        apply_doctrine(world->scenario, army, root);
    }

    check_costs(settings_of(world->scenario), root);
}

/* New brigades are fresh, and the weakest are the first to go. */
static void resize_arm(Arm *arm, int count)
{
    while (arm->count < count)
        arm_add(arm, BRIGADE_STEPS);
    while (count != NONE && arm->count > count)
        arm_take_weakest(arm);
}

static void amend_strength(Troops *troops, const int *values, const Node *node)
{
    for (int field = MUSTER_INFANTRY; field <= MUSTER_GUNS; field++)
        if (values[field] != NONE && troops->unit.kind != CORPS)
            node_fault(node, muster_fields[field].name,
                       "only a corps has this changed. Set \"lost\" instead.");
    if (values[MUSTER_INFANTRY] == 0)
        node_fault(node, "infantry", "a corps needs at least one infantry brigade.");
    resize_arm(&troops->infantry, values[MUSTER_INFANTRY]);
    resize_arm(&troops->cavalry, values[MUSTER_CAVALRY]);
    troops->guns = given_or(values[MUSTER_GUNS], troops->guns);
    muster_losses(troops, values[MUSTER_LOST], node);
}

void muster_amend(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node)
{
    Troops *troops = troops_of(unit);
    bool turned = before && before->army != unit->army;
    bool moved = before && before->square != unit->square;
    if (turned) {
        troops->corps = 0;
        troops->bound = NONE;
    }

    amend_strength(troops, values, node);
    muster_attachments(unit, day->scenario, values, node);
    if (node_has(node, "supply"))
        muster_supply(day->scenario, unit, node);
    /* One that is put anywhere new starts its cycle again there. */
    if ((unit->kind == MILITIA || unit->kind == GUERRILLA) &&
        (turned || moved || values[MUSTER_TOWN] != NONE || values[MUSTER_HIDEOUT] != NONE)) {
        muster_irregulars(day->world, troops, values, node);
        troops->cycle = CYCLE_IDLE;
        unit_set_plan(unit, (Plan){});
    }
    if (!before || turned || moved) {
        grid_remove(day->grid, unit->square, unit);
        grid_add(day->grid, unit->square, unit);
        check_stack(day, unit, node, "square");
    }
}

void muster_settle(Day *day, const Node *root)
{
    EACH (const Army, army, day->world->armies)
        while (doctrine_of(day->scenario, army->side) == DOCTRINE_LOCAL && army->depots->len > 0)
            day_remove_depot(day, army->depots->pdata[0]);
    EACH (Unit, unit, day->units) {
        int excess = unit->supply - settings_capacity(day->scenario, unit->army->side);
        if (unit->kind == CORPS && excess > 0)
            supplies_lose(unit->army, &unit->supply, excess);
    }
    towns_count_garrisons(day);
    check_costs(settings_of(day->scenario), root);
}
