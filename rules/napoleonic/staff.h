/* Staff work: what convoys, patrols, reserve brigades and bands do when nobody orders them. */
#pragma once

#include "rules/napoleonic/intelligence.h"

typedef struct {
    Depot *from;
    TownId to;
    int amount;
} Despatch;

/* The Despatches that bring supplies to the depots where corps will need them. */
GPtrArray *staff_plan_convoys(const Intelligence *known);

/* The depot that a convoy with nowhere to go should make for, or NONE. */
TownId staff_find_haven(const Intelligence *known, const Unit *convoy);

/* The square that a patrol should ride for. `covered` holds those that other patrols have. */
Square staff_plan_patrol(const Intelligence *known, Troops *patrol, Grid *covered);

/* A reserve brigade's job: to march to `town` and man or found its depot, or to rejoin its corps.
 */
typedef struct {
    Unit *brigade;
    TownId town; /* NONE for one that has been relieved */
} Posting;

GPtrArray *staff_plan_reserves(const Intelligence *known);

/* Where a rested band should strike, or NONE if it should stay hidden. */
Square staff_plan_band(const Intelligence *known, const Troops *band, bool *raid);

/* Whether staff may direct the unit today. */
static inline bool staff_directs(const Unit *unit)
{
    return !unit_order(unit) && today_of(unit)->activity == ACTIVITY_FREE;
}
