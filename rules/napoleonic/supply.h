/* Where supplies come from under each doctrine, and which towns a corps can draw on. */
#pragma once

#include "rules/napoleonic/phases.h"

/* A town in reach. Under the local doctrine it has no depot, and never runs out. */
typedef struct {
    TownId town;
    Depot *depot;
} Source;

/* What deciding who is in reach needs, whether from the truth or from what a side knows. */
typedef struct {
    const Scenario *scenario;
    const TownState *towns;
    const Grid *depots;
    Pathfinder *paths;
    Obstacles enemy_corps;
} Country;

/* Whether a town, which may be NONE, is one that the side's corps can draw on. */
bool supply_town_issues(const Country *country, SideId side, TownId town);

/* Fills `sources` with the towns that a corps of `side` at `from` could draw on, nearest first. */
int supply_sources(const Country *country, SideId side, Square from,
                   Source sources[REACH_SQUARES_MAX]);

/* Replaces, from a convoy side's reserve, supplies that guerrillas have just captured. */
void supply_make_good(Day *day, Army *army, int amount);

/* The side's main depot, if it has one and holds it. */
Depot *supply_main_depot(const Scenario *scenario, const Army *army);

/* What a reserve side lacks of the supplies that it starts every day with. */
int supply_shortfall(const Scenario *scenario, const Army *army);
