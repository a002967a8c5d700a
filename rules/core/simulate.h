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

/* Plays from `opening` to the end and adds the result. Side `silent`, or NONE, sends no orders. */
bool simulate_campaign(const World *opening, const Seed *seed, SideId silent, Pathfinder *paths,
                       Tally *tally, GError **error);
