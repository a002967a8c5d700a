/*
 * When a campaign ends, and who has won it. Sides are ranked by their standing, then their points,
 * then the fewest losses.
 */
#pragma once

#include "rules/core/day.h"

typedef enum {
    STANDING_BEATEN, /* out of the game; when only one side is not, it ends at once */
    STANDING_FAILED,
    STANDING_UNBEATEN, /* it had nothing to do but deny the others */
    STANDING_MET,
    STANDING_DECISIVE,
} Standing;

/* What a rule system adds to the scenario's objectives. Either may be nullptr. */
typedef struct {
    /* A side's standing, given what its objectives alone would make it. */
    Standing (*standing)(const Day *day, SideId side, Standing by_objectives);

    /* Without this, a side's points are the towns that it holds. */
    gint64 (*points)(const Day *day, SideId side);
} Judge;

/* Ends the campaign if this is its last day, or if `sooner`, or if only one side is left. */
void verdict_check(Day *day, const Judge *judge, bool sooner);
