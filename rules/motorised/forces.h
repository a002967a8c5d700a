/*
 * The units of the motorised rules. A battalion's counter is its command platoon. Its platoons and
 * trucks are units of their own, which follow it unless they are ordered otherwise. A truck, wagon
 * or dump stands for as many as it has loads.
 */
#pragma once

#include "rules/core/day.h"
#include "rules/motorised/settings.h"

typedef enum {
    BATTALION,
    TANK,
    MOTOR_INFANTRY,
    INFANTRY,
    BATTERY,
    FLAK,
    TRUCK,
    WAGON,
    DUMP,
    KINDS
} Kind;

#define RIFLES (SUBJECT(MOTOR_INFANTRY) | SUBJECT(INFANTRY))
#define ASSAULT_TROOPS (SUBJECT(TANK) | RIFLES)
#define PLATOONS (ASSAULT_TROOPS | SUBJECT(BATTERY) | SUBJECT(FLAK))
#define TROOPS (PLATOONS | SUBJECT(BATTALION))
#define TRANSPORT (SUBJECT(TRUCK) | SUBJECT(WAGON))
#define STORES (TRANSPORT | SUBJECT(DUMP))
#define ALL_KINDS (TROOPS | STORES)

typedef enum { ARM_ARMOUR, ARM_MOTORISED, ARM_INFANTRY, ARM_ARTILLERY, ARM_PARACHUTE, ARMS } Arm;

enum { AMMO, FUEL, LOADS };
enum { LOSS_FIRE, LOSS_SHELLING, LOSS_ROUT };
enum { TOWN_LANDING_ZONE, TOWN_FIELDS };
enum { SIDE_FUEL, SIDE_BASELINE, SIDE_DEPOT_ROLL, SIDE_TRANSPORTS, SIDE_FIELDS };

typedef struct Element Element;

/* What the phases tell one another. It is wiped each dawn, and never stored. */
typedef struct {
    Square dawn;     /* NONE for stores that have only now come to their side */
    Element *parent; /* its own battalion, or nullptr */
    Element *host;   /* the battalion that it goes with, which for a battalion is itself */
    Element *next;   /* the host heads a list of all that go with it */
    bool moved, assaulted;

    /* For a battalion. */
    int lost;        /* platoons, to dice */
    Element *battle; /* leads to the one battalion that stands for its whole fight */
    bool umpired;    /* that fight was settled on the table */
} Today;

struct Element {
    Unit unit;
    int battalion, attached; /* serials, or 0 */
    int facing;              /* a Direction, or NONE for all round */

    /* For a battalion. */
    int arm;
    bool wagons;
    int fire_limit;      /* the most platoons that may fire, or NONE */
    int burnt;           /* turns of movement since it last spent a fuel truck */
    int platoons;        /* its own, as last counted */
    int mustered;        /* the most that it has had */
    int in_reach[LOADS]; /* as last counted */
    int at_rear[LOADS];  /* spent trucks that have still to come back */

    /* For stores. */
    SideId origin; /* whose ammunition and fuel they are */
    bool secret;

    Today today;
};

/* Visits what goes with a battalion, without the battalion itself. */
#define EACH_FOLLOWER(element, battalion)                                                          \
    for (Element *element = (battalion)->today.next; element; element = element->today.next)

extern const UnitKind motorised_kinds[KINDS];

static inline Element *element_of(const Unit *unit)
{
    return (Element *)unit;
}

static inline bool is_among(const Element *element, unsigned kinds)
{
    return SUBJECT(element->unit.kind) & kinds;
}

static inline int side_trait(const Scenario *scenario, const Unit *unit, int field)
{
    return scenario->sides[unit->army->side].traits[field];
}

/* Sets what a new unit has none of. */
void motorised_init(Unit *unit);

/* Wipes every unit's Today, and links each to its battalions. */
void motorised_form_up(const Day *day);

/* Its own order, or else its battalion's, or nullptr. */
const Order *motorised_order_for(const Element *element);

/* A command platoon is like the platoons of its arm. Stores have only their movement. */
Profile motorised_profile(const Scenario *scenario, const Element *element);

/* Whether it is a platoon that burns fuel. */
bool motorised_is_vehicle(const Element *element);

/* These are RuleSystem's members of the same names. */
void motorised_code_unit(Codec *codec, Unit *unit);
Pace motorised_pace(const Scenario *scenario, const Unit *unit);
int motorised_strength(const Scenario *scenario, const Unit *unit);
int motorised_gauge(const Scenario *scenario, const Unit *unit, int load);
int motorised_sight(const Scenario *scenario, const Unit *watcher);
bool motorised_notices(const Scenario *scenario, const Unit *watcher, const Unit *enemy);
int motorised_describe(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts);
