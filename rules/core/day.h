/* A day that is being resolved: what the phases work on, and how they change and record things. */
#pragma once

#include "rules/core/grid.h"
#include "rules/core/system.h"

struct Day {
    World *world;
    const Scenario *scenario;
    const Map *map;
    const Dice *dice;
    Pathfinder *paths;
    GHashTable *efforts; /* see day_effort */
    Arena *scratch;      /* ends with the day; what must outlast it goes in the world's arena */
    int number;
    int phase;
    GPtrArray *units; /* of all armies; those that are `gone` leave at the end of the phase */
    Grid *grid;       /* of the Units that are not gone, and any ghosts */
    Grid *depots;
    Grid *clashes;             /* the squares where fighting has been made public, or nullptr */
    GPtrArray *fallen;         /* what combat.h has still to take off the map */
    GPtrArray *spotted;        /* of Sighting: what the day's events have shown */
    const GPtrArray *verdicts; /* the morning's, or nullptr */
    bool thinned;              /* some unit has gone in this phase */
    void *notes;               /* whatever the rule system carries from one phase to the next */
};

/* Opens the day after the world's last. */
Day *day_begin(World *world, const Dice *dice, Pathfinder *paths);
void day_run_phases(Day *day);
void day_free(Day *day);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Day, day_free)

/* For a PathQuery: the search that has been done today for the orders of this unit's seat. */
int *day_effort(Day *day, const Unit *unit);

Unit *day_raise_unit(Day *day, Army *army, int kind, Square square);
void day_move(Day *day, Unit *unit, Square to);

/* Takes a unit off the map. What it still carries is lost. */
void day_remove(Day *day, Unit *unit);

/* Drops the units that are gone from every list, as the end of a phase does. */
void day_drop_gone(Day *day);

/* The depot in a town, whoever holds it, or nullptr. */
Depot *day_depot_at(const Day *day, Square square);
Depot *day_found_depot(Day *day, Army *army, TownId town);

/* Closes a depot, and returns the stock that its side has lost. */
int day_remove_depot(Day *day, Depot *depot);

/* Gives a town to a side, and makes that public. */
void day_take_town(Day *day, TownId town, SideId side);

/* Supplies enter and leave an army only through these three. `store` is one of that army's. */
void supplies_gain(Army *army, int *store, int amount);
void supplies_eat(Army *army, int *store, int amount);
void supplies_lose(Army *army, int *store, int amount);

/* Within one army. */
void supplies_move(int *from, int *to, int amount);

/* From one unit to another, of its own army or an enemy's. */
void supplies_hand_over(Unit *from, Unit *to, int store, int amount);

/* An event as a phase gives it. */
typedef struct {
    int kind;
    const Unit *who, *whom;
    Square square;
    int values[EVENT_VALUES_MAX];
} Deed;

/* Records a deed of units. Its witnesses see the enemy in it; one that is gone, they see go. */
void day_record(Day *day, Deed deed);

/* Records a deed of sides. Either may be NONE. */
void day_record_for(Day *day, SideId who, SideId whom, Deed deed);
