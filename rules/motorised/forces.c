#include "rules/motorised/forces.h"

#include "rules/core/codec.h"
#include "rules/core/routine.h"
#include "rules/motorised/muster.h"
#include "rules/motorised/stores.h"
#include "rules/motorised/verbs.h"

const UnitKind motorised_kinds[KINDS] = {
    [BATTALION] = {"battalion", "battalion command", 'B', .commanded = true, .range = 4},
    [TANK] = {"tank", "tank platoon", 'T', .range = 4},
    [MOTOR_INFANTRY] = {"motor_infantry", "motorised platoon", 'M', .range = 4},
    [INFANTRY] = {"infantry", "rifle platoon", 'I', .range = 1},
    [BATTERY] = {"battery", "battery", 'G', .range = 4},
    [FLAK] = {"flak", "flak platoon", 'F', .range = 4},
    [TRUCK] = {"truck", "truck column", 'S', .range = 6},
    [WAGON] = {"wagon", "wagon train", 'W', .range = 2},
    [DUMP] = {"dump", "dump", 'D', .range = 0},
};

void motorised_init(Unit *unit)
{
    Element *element = element_of(unit);
    element->facing = element->fire_limit = element->today.dawn = NONE;
    element->origin = unit->army->side;
}

void motorised_form_up(const Day *day)
{
    EACH (Element, element, day->units)
        element->today = (Today){.dawn = element->unit.square};
    /* Backwards, so that each list comes out in the army's order. */
    for (guint i = day->units->len; i-- > 0;) {
        Element *element = day->units->pdata[i];
        const Army *army = element->unit.army;
        Today *today = &element->today;
        if (element->unit.kind == BATTALION) {
            today->host = today->parent = today->battle = element;
            continue;
        }
        today->parent = element_of(army_find_unit(army, element->battalion));
        today->host =
            element->attached ? element_of(army_find_unit(army, element->attached)) : nullptr;
        today->host = today->host ? today->host : today->parent;
        if (today->host) {
            today->next = today->host->today.next;
            today->host->today.next = element;
        }
    }
}

const Order *motorised_order_for(const Element *element)
{
    const Unit *unit = &element->unit;
    if (unit_order(unit) && routine_verb(unit) != VERB_AUTO)
        return unit_order(unit);
    return element->today.host ? unit_order(&element->today.host->unit) : nullptr;
}

static Kind counts_as(const Element *element)
{
    static const Kind by_arm[ARMS] = {
        [ARM_ARMOUR] = TANK,       [ARM_MOTORISED] = MOTOR_INFANTRY, [ARM_INFANTRY] = INFANTRY,
        [ARM_ARTILLERY] = BATTERY, [ARM_PARACHUTE] = INFANTRY,
    };
    return element->unit.kind == BATTALION ? by_arm[element->arm] : (Kind)element->unit.kind;
}

Profile motorised_profile(const Scenario *scenario, const Element *element)
{
    const Settings *settings = settings_of(scenario);
    switch (counts_as(element)) {
    case TANK:
        return settings->tank;
    case MOTOR_INFANTRY:
        return settings->motor_infantry;
    case INFANTRY:
        return settings->infantry;
    case BATTERY:
        return settings->battery;
    case FLAK:
        return settings->flak;
    case TRUCK:
        return (Profile){.move = settings->truck_move};
    default:
        return (Profile){.move = settings->wagon_move};
    }
}

bool motorised_is_vehicle(const Element *element)
{
    return is_among(element, TROOPS) && counts_as(element) != INFANTRY;
}

void motorised_code_unit(Codec *codec, Unit *unit)
{
    Element *element = element_of(unit);
    codec_int(codec, &element->battalion);
    codec_int(codec, &element->attached);
    codec_index(codec, &element->facing, NONE, DIRECTIONS);
    codec_index(codec, &element->origin, 0, SEATS_MAX);
    codec_bool(codec, &element->secret);
    if (unit->kind != BATTALION)
        return;
    codec_index(codec, &element->arm, 0, ARMS);
    codec_bool(codec, &element->wagons);
    codec_int(codec, &element->fire_limit);
    codec_int(codec, &element->burnt);
    codec_int(codec, &element->platoons);
    codec_int(codec, &element->mustered);
    codec_ints(codec, element->in_reach, LOADS);
    codec_ints(codec, element->at_rear, LOADS);
}

Pace motorised_pace(const Scenario *scenario, const Unit *unit)
{
    const int *costs = settings_of(scenario)->costs;
    return pace_within(motorised_profile(scenario, element_of(unit)).move, costs[0], costs[1],
                       costs[2]);
}

int motorised_strength(const Scenario *, const Unit *unit)
{
    return is_among(element_of(unit), TROOPS);
}

int motorised_gauge(const Scenario *, const Unit *unit, int load)
{
    return unit->kind == BATTALION ? element_of(unit)->in_reach[load] : unit->stores[load];
}

int motorised_sight(const Scenario *scenario, const Unit *watcher)
{
    int sight = settings_of(scenario)->sight;
    return is_among(element_of(watcher), TROOPS) ? sight : MIN(sight, 1);
}

bool motorised_notices(const Scenario *scenario, const Unit *watcher, const Unit *enemy)
{
    return !element_of(enemy)->secret ||
           square_kings(watcher->square, enemy->square) <= settings_of(scenario)->secret_sight;
}

static const char *battalion_makeup(Arena *arena, const Element *battalion)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    g_string_printf(text, "%s, %d of %d platoons", motorised_arms[battalion->arm],
                    battalion->platoons, battalion->mustered);
    if (battalion->burnt > 0)
        g_string_append_printf(text, ", fuel truck on turn %d", battalion->burnt + 1);
    if (battalion->at_rear[AMMO] + battalion->at_rear[FUEL] > 0)
        g_string_append_printf(text, ", %d to come back from the rear",
                               battalion->at_rear[AMMO] + battalion->at_rear[FUEL]);
    if (battalion->fire_limit != NONE)
        g_string_append_printf(text, ", at most %d to fire", battalion->fire_limit);
    return arena_text(arena, text->str);
}

static int describe_battalion(Arena *arena, const Element *battalion, Fact *facts)
{
    int count = 0;
    facts[count++] = (Fact){"arm", .text = motorised_arms[battalion->arm]};
    facts[count++] = (Fact){"morale_strength", .number = battalion->platoons};
    facts[count++] = (Fact){"burnt", .number = battalion->burnt};
    facts[count++] = (Fact){"ammo_at_rear", .number = battalion->at_rear[AMMO]};
    facts[count++] = (Fact){"fuel_at_rear", .number = battalion->at_rear[FUEL]};
    facts[count++] = (Fact){"makeup", .text = battalion_makeup(arena, battalion)};
    if (!motorised_is_vehicle(battalion))
        facts[count++] = (Fact){"needless", .text = "fuel"};
    return count;
}

int motorised_describe(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts)
{
    const Element *element = element_of(unit);
    const Unit *parent = army_find_unit(unit->army, element->battalion);
    const Unit *host = army_find_unit(unit->army, element->attached);
    int count = unit->kind == BATTALION ? describe_battalion(arena, element, facts) : 0;
    if (parent)
        facts[count++] = (Fact){"battalion", .text = parent->id};
    if (host)
        facts[count++] = (Fact){"attached", .text = host->id};
    if (host || parent)
        facts[count++] = (Fact){"leader", .text = (host ? host : parent)->id};
    if (element->facing != NONE)
        facts[count++] = (Fact){"facing", .text = motorised_facings[element->facing]};
    if (element->secret)
        facts[count++] = (Fact){"doing", .text = "secret"};
    for (int load = 0; load < LOADS; load++)
        if (unit->stores[load] > 0 && !motorised_can_use(scenario, element, load)) {
            facts[count++] = (Fact){"makeup", .text = "captured, and of no use to your side"};
            break;
        }
    return count;
}
