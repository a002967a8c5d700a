/*
 * What a side knows, indexed for planning. Staff, the forecast's advice and the caretaker all work
 * from this, which is made from one Army and public facts alone.
 */
#pragma once

#include "rules/napoleonic/supply.h"

typedef struct {
    Arena *arena;
    const Scenario *scenario;
    const Map *map;
    const Settings *settings;
    const TownState *towns;
    const Army *army;
    Doctrine doctrine;
    int day; /* the day that is being planned */
    Pathfinder *paths;
    Grid *units, *depots, *contacts;
} Intelligence;

Intelligence *intelligence_new(Arena *arena, const Scenario *scenario, const TownState *towns,
                               const Army *army, int day, Pathfinder *paths);

/* How many days old a sighting is. Last night's is 0. */
static inline int intelligence_age(const Intelligence *known, const Contact *contact)
{
    return known->day - 1 - contact->day;
}

bool intelligence_enemy_holds(const Intelligence *known, TownId town);

/* The nearest contact of a kind within `steps` of a square and at most `age` days old, or nullptr.
 */
const Contact *intelligence_contact_near(const Intelligence *known, Kind kind, Square square,
                                         int steps, int age);

Country intelligence_country(const Intelligence *known);

/* The towns that a corps at `from` could draw on, as far as the side knows. */
int intelligence_sources(const Intelligence *known, Square from, Source sources[REACH_SQUARES_MAX]);

/* A grid of the Towns that have, or will gather, something for a corps to draw. */
Grid *intelligence_larders(const Intelligence *known);

/* The nearest manned depot, or nullptr. */
Depot *intelligence_nearest_depot(const Intelligence *known, Square square);

/* The quickest way that keeps out of enemy towns and off the corps seen last night. */
bool intelligence_safe_path(const Intelligence *known, Pace pace, Square from, Square to,
                            Path *path);

/* Where a unit's orders will have brought it after about `days` of marching. */
Square intelligence_heading(const Intelligence *known, const Unit *unit, int days);
