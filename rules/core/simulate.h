/* Whole campaigns played in memory by caretakers, and their sums. */
#pragma once

#include "rules/core/system.h"

/* Sums over any number of campaigns of one scenario. They do not depend on the order of adding. */
typedef struct {
    gint64 runs, days, draws;
    gint64 rejected_lines;             /* that the caretaker wrote */
    gint64 *wins, *decisive;           /* by SideId */
    gint64 (*losses)[LOSS_CAUSES_MAX]; /* men, by SideId */
    gint64 *events;                    /* by the rule system's event kinds */
} Tally;

Tally *tally_new(Arena *arena, const Scenario *scenario);
void tally_merge(Tally *total, const Tally *part, const Scenario *scenario);

typedef struct {
    const World *opening;
    SideId silent; /* a side that sends no orders, or NONE */
    Pathfinder *paths;
    Tally *tally;
    /* These may be nullptr. The first can stop the game by failing. */
    bool (*before_sheet)(void *context, GError **error);
    void (*after_day)(void *context, const World *evening);
    void *context;
} Simulation;

/* Plays one game to the end, and adds its result to the tally. */
bool simulate_campaign(const Simulation *simulation, const Seed *seed, GError **error);
