#include "rules/evacuation/muster.h"

#include "rules/core/advance.h"

enum { ASSETS_MAX = 99, POINTS_MAX = 1'000'000 };

const char *const evacuation_assets[] = {"jeroboam", "chest", "internee", nullptr};
const char *const evacuation_morales[] = {"steady", "jumpy", "suppressed", nullptr};

/* clang-format off */
const Field evacuation_unit_fields[UNIT_FIELDS] = {
    [JEROBOAMS] = {"jeroboams", FIELD_NUMBER, 0, ASSETS_MAX, .kinds = CARRIERS | SUBJECT(CACHE),
        .nouns = "jeroboam|jeroboams", .help = "Jeroboams of champagne that it has"},
    [CHESTS] = {"chests", FIELD_NUMBER, 0, ASSETS_MAX, .kinds = CARRIERS | SUBJECT(CACHE),
        .nouns = "chest|chests", .help = "Secret chests that it has"},
    [INTERNEES] = {"internees", FIELD_NUMBER, 0, ASSETS_MAX, .kinds = TRUCKS | SUBJECT(CACHE),
        .nouns = "internee|internees", .help = "Internees that it has"},
    [UNIT_GUARDS] = {"guards", FIELD_NUMBER, 0, 9 * ASSETS_MAX, .kinds = TRUCKS | SUBJECT(CACHE),
        .help = "Guards for its internees: one or two each, and two unless said"},
    [UNIT_MEN] = {"men", FIELD_NUMBER, 1, MEN_MAX, .kinds = FIGHTERS, .help = "Its strength"},
    [UNIT_MORALE] = {"morale", FIELD_CHOICE, .kinds = FOOT, .choices = evacuation_morales,
        .help = "Its nerve; steady unless said"},
    [UNIT_LENT] = {"lent", FIELD_SWITCH, .kinds = SUBJECT(VAN),
        .help = "It has been lent, so it may carry assets"},
};

const Field evacuation_side_fields[SIDE_FIELDS] = {
    [SIDE_EXIT] = {"exit", FIELD_TOWN, .help = "The airfield from which it evacuates assets"},
    [SIDE_TARGET] = {"target", FIELD_NUMBER, 1, POINTS_MAX,
        .help = "The points that it must evacuate to win"},
};

const Field evacuation_seat_fields[SEAT_FIELDS] = {
    [SEAT_EXTRA_CARDS] = {"extra_cards", FIELD_NUMBER, 0, 9,
        .help = "Cards beyond the usual, one of which can drive all his trucks"},
    [SEAT_POST] = {"post", FIELD_TOWN, .help = "The place that he commands, by which vans are lent to him"},
};
/* clang-format on */

static void check_load(const Scenario *scenario, const Element *element, const Node *node)
{
    const Unit *unit = &element->unit;
    int internees = unit->stores[INTERNEES];
    int most_guards = settings_of(scenario)->riding_guards * internees;
    if (evacuation_spaces_used(scenario, unit) > evacuation_spaces(scenario, unit))
        node_fault(node, nullptr, "the load of %s takes %d spaces, and it has %d.", unit->id,
                   evacuation_spaces_used(scenario, unit), evacuation_spaces(scenario, unit));
    if (element->guards < internees || element->guards > most_guards)
        node_fault(node, nullptr, "%s has %d internees, who need from %d to %d guards.", unit->id,
                   internees, internees, most_guards);
    if (unit->kind == CACHE && unit_stores(unit) == 0)
        node_fault(node, nullptr, "a cache needs \"jeroboams\", \"chests\" or \"internees\".");
    if (unit->kind == VAN && !element->lent && unit_stores(unit) > 0)
        node_fault(node, nullptr, "a van carries nothing until it is \"lent\".");
    if (element->morale != STEADY && unit_stores(unit) > 0)
        node_fault(node, nullptr, "a section that is jumpy or suppressed carries nothing.");
}

static void take_values(const Scenario *scenario, Element *element, const int *values,
                        const Node *node)
{
    if (values[INTERNEES] != NONE)
        element->guards = settings_of(scenario)->riding_guards * values[INTERNEES];
    element->guards = given_or(values[UNIT_GUARDS], element->guards);
    element->men = given_or(values[UNIT_MEN], element->men);
    element->morale = given_or(values[UNIT_MORALE], element->morale);
    element->lent = given_or(values[UNIT_LENT], element->lent);
    check_load(scenario, element, node);
}

void evacuation_muster(World *world, Unit *unit, const int *values, const Node *node)
{
    const Settings *settings = settings_of(world->scenario);
    const int men[KINDS] = {
        [SECTION] = settings->section_men, [HQ] = settings->hq_men, [CAR] = settings->car_men};
    for (Asset asset = 0; asset < ASSETS; asset++)
        unit->stores[asset] = given_or(values[asset], 0);
    element_of(unit)->men = men[unit->kind];
    take_values(world->scenario, element_of(unit), values, node);
}

void evacuation_amend(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node)
{
    take_values(day->scenario, element_of(unit), values, node);
    if (before && before->army != unit->army)
        element_of(unit)->captured = false;
    advance_check_place(day, unit, MOVERS, node, "square");
}

/* Only a change of settings can have spoilt a load by now. */
void evacuation_settle(Day *day, const Node *root)
{
    EACH (const Element, element, day->units)
        check_load(day->scenario, element, root);
}

void evacuation_set_up(World *world, const Node *root)
{
    g_autoptr(Day) day = day_begin(world, nullptr, nullptr);
    Node sides = node_field(root, "sides");
    for (SideId side = 0; side < day->scenario->side_count; side++) {
        Node item = node_item(&sides, side);
        const int *traits = day->scenario->sides[side].traits;
        if (traits[SIDE_TARGET] != NONE && traits[SIDE_EXIT] == NONE)
            node_fault(&item, "target", "a side with a target needs an \"exit\".");
    }
    EACH (const Unit, unit, day->units)
        advance_check_place(day, unit, MOVERS, root, "units");
}
