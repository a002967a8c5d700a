/*
 * One side's forces and what it has seen of the others. An Army holds nothing that its side does
 * not know, and no pointer to anything that does. That is what makes the fog hold: a View, the
 * staff and the caretaker are given an Army, never the World.
 */
#pragma once

#include "rules/core/order.h"
#include "rules/core/path.h"

enum { LOSS_CAUSES_MAX = 6, CONTACT_FACTS_MAX = 3, CONTACT_DAYS = 10, STORES_MAX = 3 };

typedef struct Army Army;

/* The way to the first `legs` places of a unit's order, kept so that it is found only once. */
typedef struct {
    Path path;
    int legs;
} Route;

/* The first member of each rule system's own unit struct. */
typedef struct {
    Army *army;
    int serial; /* rises through the army's list, and is never used again */
    const char *id;
    const char *name;
    const char *commander; /* or nullptr */
    int kind;
    SeatId seat;
    Square square;
    union {
        int stores[STORES_MAX]; /* what it carries, of each thing that its system counts */
        int supply;             /* where there is only one */
    };
    Plan plan;
    Plan given; /* its plan as it stood this morning */
    Route route;
    GArray *trail; /* in a forecast that draws its route, the Squares that it has entered */
    bool doomed;   /* destroyed by a blow of this phase, and so soon to be gone */
    bool gone;     /* destroyed or merged during the day that is being resolved */
} Unit;

typedef struct {
    Army *army;
    TownId town;
    int stock;
    int founded; /* the day on which its side got it */
    bool manned;
    SeatId seat; /* who last gave it orders */
    Plan plan;
} Depot;

/* A sighting. It is not tied to the unit that was seen, which the side cannot tell from another. */
typedef struct {
    int label;
    SideId side;
    int kind;
    Square square;
    int day;
    int scouted; /* the day on which `facts` were learnt, or 0 */
    int facts[CONTACT_FACTS_MAX];
} Contact;

/* The day's supply account. */
typedef struct {
    gint64 opening, gained, eaten, lost;
} Ledger;

struct Army {
    SideId side;
    GPtrArray *units, *depots, *contacts;
    int reserve; /* supplies that have not yet reached the map */
    int score;   /* for a system that keeps one */
    int serials; /* how many units, raised units and contacts it has had */
    int raised;
    int labels;
    int losses[LOSS_CAUSES_MAX]; /* strength, since the campaign began */
    Ledger ledger;
    bool conceded;        /* so it cannot win */
    const char *briefing; /* only before day 1 */
};

Army *army_new(Arena *arena, SideId side);
Army *army_copy(Arena *arena, const Scenario *scenario, const Army *army);

/* Adds a unit with nothing set but its army, serial, kind and square. */
Unit *army_add_unit(Arena *arena, const Scenario *scenario, Army *army, int kind, Square square);
Depot *army_add_depot(Arena *arena, const Scenario *scenario, Army *army, TownId town);

/* The unit with this serial, or nullptr if it is no more. */
Unit *army_find_unit(const Army *army, int serial);

/* Everything in its units, depots and reserve. */
gint64 army_supplies(const Army *army);
gint64 army_losses(const Army *army);

/* Replaces a unit's plan. An unchanged plan keeps its route. */
void unit_set_plan(Unit *unit, Plan plan);

/* The order that it is carrying out, or nullptr. */
Order *unit_order(const Unit *unit);

/* All that it carries. */
int unit_stores(const Unit *unit);

static inline bool unit_is_enemy(const Unit *unit, const Unit *other)
{
    return unit->army != other->army;
}
