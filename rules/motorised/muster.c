#include "rules/motorised/muster.h"

#include "rules/core/advance.h"
#include "rules/core/declare.h"
#include "rules/core/journey.h"
#include "rules/motorised/stores.h"

const char *const motorised_arms[] = {"armour",    "motorised", "infantry",
                                      "artillery", "parachute", nullptr};
const char *const motorised_facings[] = {"north", "east", "south", "west", nullptr};

/* clang-format off */
const Field motorised_unit_fields[UNIT_FIELDS] = {
    [AMMO] = {"ammo", FIELD_NUMBER, 0, LOADS_MAX, .kinds = SUBJECT(BATTALION) | STORES,
        .nouns = "ammunition|ammunition",
        .help = "Loads of ammunition; a battalion gets that many trucks, or pallets"},
    [FUEL] = {"fuel", FIELD_NUMBER, 0, LOADS_MAX, .kinds = SUBJECT(BATTALION) | STORES,
        .nouns = "fuel|fuel",
        .help = "Loads of fuel; a battalion gets that many trucks"},
    [UNIT_ARM] = {"arm", FIELD_CHOICE, .kinds = SUBJECT(BATTALION), .choices = motorised_arms,
        .help = "What kind of battalion it is; armour unless said"},
    [UNIT_BATTALION] = {"battalion", FIELD_UNIT, .kinds = PLATOONS | TRANSPORT,
        .help = "Its battalion, listed above it; every platoon needs one"},
    [UNIT_ATTACHED] = {"attached", FIELD_UNIT, .kinds = PLATOONS,
        .help = "Another battalion, listed above it, with which it moves and fires"},
    [UNIT_FACING] = {"facing", FIELD_CHOICE, .kinds = TROOPS & ~SUBJECT(INFANTRY),
        .choices = motorised_facings, .help = "The way it faces; all round unless said"},
    [UNIT_WAGONS] = {"wagons", FIELD_SWITCH, .kinds = SUBJECT(BATTALION),
        .help = "It has wagons in place of trucks"},
    [UNIT_SECRET] = {"secret", FIELD_SWITCH, .kinds = SUBJECT(DUMP),
        .help = "It is seen only from the next square"},
};

const Field motorised_town_fields[TOWN_FIELDS] = {
    [TOWN_LANDING_ZONE] = {"landing_zone", FIELD_SWITCH,
        .help = "Paratroops who hold it can be supplied from the air"},
};

const Field motorised_side_fields[SIDE_FIELDS] = {
    [SIDE_FUEL] = {"fuel", FIELD_CHOICE, .choices = WORDS("petrol", "diesel"),
        .help = "What its vehicles burn; petrol unless said"},
    [SIDE_BASELINE] = {"baseline", FIELD_PLACE,
        .help = "Where its spent trucks come back; without one they need a dump"},
    [SIDE_DEPOT_ROLL] = {"depot_roll", FIELD_NUMBER, 2, DIE_FACES,
        .help = "The lowest D6 on which a truck comes back from a distant depot"},
    [SIDE_TRANSPORTS] = {"transports", FIELD_NUMBER, 0, 9,
        .help = "Aircraft that can drop ammunition each turn"},
};
/* clang-format on */

static void join(Element *element, int field, int serial, const Node *node)
{
    const char *key = motorised_unit_fields[field].name;
    const Element *battalion = element_of(army_find_unit(element->unit.army, serial));
    if (serial == NONE)
        return;
    if (battalion->unit.kind != BATTALION)
        node_fault(node, key, "this is not a battalion.");
    else if (field == UNIT_BATTALION && element->unit.kind == BATTERY &&
             battalion->arm != ARM_ARTILLERY)
        node_fault(node, key,
                   "a battery belongs to an artillery battalion. Use \"attached\" to lend it.");
    *(field == UNIT_BATTALION ? &element->battalion : &element->attached) = serial;
}

static void take_values(Element *element, const int *values, const Node *node)
{
    element->arm = given_or(values[UNIT_ARM], element->arm);
    element->facing = given_or(values[UNIT_FACING], element->facing);
    element->wagons = given_or(values[UNIT_WAGONS], element->wagons);
    element->secret = given_or(values[UNIT_SECRET], element->secret);
    join(element, UNIT_BATTALION, values[UNIT_BATTALION], node);
    join(element, UNIT_ATTACHED, values[UNIT_ATTACHED], node);
    if (is_among(element, PLATOONS) && !element->battalion && !node_has(node, "battalion"))
        node_fault(node, "battalion", "a platoon needs a battalion of its own side.");
}

static void check_loads(const Element *element, const Node *node)
{
    const int *stores = element->unit.stores;
    if (is_among(element, TRANSPORT) && stores[AMMO] > 0 && stores[FUEL] > 0)
        node_fault(node, "fuel", "a truck or wagon carries ammunition or fuel, never both.");
    if (is_among(element, STORES) && stores[AMMO] + stores[FUEL] == 0)
        node_fault(node, "ammo", "this needs at least one load of \"ammo\" or \"fuel\".");
    if (element->unit.kind == BATTALION && element->arm == ARM_PARACHUTE && stores[FUEL] > 0)
        node_fault(node, "fuel", "paratroops have no fuel.");
}

void motorised_muster(World *world, Unit *unit, const int *values, const Node *node)
{
    const Settings *settings = settings_of(world->scenario);
    Element *element = element_of(unit);
    motorised_init(unit);
    take_values(element, values, node);
    bool battalion = unit->kind == BATTALION;
    bool drives = battalion && motorised_is_vehicle(element);
    unit->stores[AMMO] = given_or(values[AMMO], battalion ? settings->ammo_trucks : 0);
    unit->stores[FUEL] = given_or(values[FUEL], drives ? settings->fuel_trucks : 0);
    check_loads(element, node);
}

/* A ruling on a battalion's loads replaces the trucks that it had. */
static void withdraw_trucks(Day *day, const Unit *battalion, int load)
{
    element_of(battalion)->at_rear[load] = 0;
    EACH (Element, element, battalion->army->units)
        if (is_among(element, TRANSPORT) && element->battalion == battalion->serial &&
            element->unit.stores[load] > 0)
            day_remove(day, &element->unit);
    day_drop_gone(day);
}

/* A battalion's platoons and trucks change seat with it, and those that stood with it move with it.
 */
static void bring_along(Day *day, const Unit *battalion, const Unit *before)
{
    EACH (Element, element, battalion->army->units) {
        Unit *unit = &element->unit;
        if (element->battalion == battalion->serial && unit->seat == before->seat)
            unit->seat = battalion->seat;
        if ((element->attached ? element->attached : element->battalion) == battalion->serial &&
            unit->square == before->square)
            journey_displace(day, unit, battalion->square);
    }
}

void motorised_amend(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node)
{
    Element *element = element_of(unit);
    if (before && before->army != unit->army)
        element->battalion = element->attached = 0;
    take_values(element, values, node);
    check_loads(element, node);
    advance_check_place(day, unit, ALL_KINDS, node, "square");
    if (before && before->army == unit->army && unit->kind == BATTALION)
        bring_along(day, unit, before);
    for (int load = 0; unit->kind == BATTALION && load < LOADS; load++)
        if (values[load] != NONE)
            withdraw_trucks(day, unit, load);
}

/* Only paratroops carry their own. */
static void load_trucks(Day *day, Element *battalion)
{
    for (int load = 0; battalion->arm != ARM_PARACHUTE && load < LOADS; load++) {
        int *carried = &battalion->unit.stores[load];
        if (*carried == 0)
            continue;
        Unit *trucks = motorised_raise_truck(day, battalion, load, battalion->unit.square);
        supplies_move(carried, &trucks->stores[load], *carried);
    }
}

void motorised_settle(Day *day, const Node *root)
{
    EACH (Element, element, day->units) {
        if (element->unit.kind == BATTALION)
            load_trucks(day, element);
        else if (is_among(element, PLATOONS) &&
                 !army_find_unit(element->unit.army, element->battalion))
            node_fault(root, nullptr, "%s would have no battalion. Deal with the platoons first.",
                       element->unit.id);
    }
    motorised_form_up(day);
    motorised_count_platoons(day);
    EACH (Element, element, day->units)
        if (element->unit.kind == BATTALION)
            motorised_count_loads(day, element);
}

void motorised_set_up(World *world, const Node *root)
{
    g_autoptr(Day) day = day_begin(world, nullptr, nullptr);
    Node sides = node_field(root, "sides");
    for (SideId side = 0; side < day->scenario->side_count; side++) {
        Node item = node_item(&sides, side);
        Square baseline = day->scenario->sides[side].traits[SIDE_BASELINE];
        if (baseline != NONE && !map_is_dry(day->map, baseline))
            node_fault(&item, "baseline", "%s is water.", square_name(baseline).text);
    }
    EACH (const Unit, unit, day->units)
        advance_check_place(day, unit, ALL_KINDS, root, "units");
    if (root->faults->len == 0)
        motorised_settle(day, root);
}
