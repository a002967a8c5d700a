/*
 * Simultaneous movement for games in which friends share squares freely and enemies never do.
 * Each unit spreads its steps evenly over the day, so a quick one gets to a square first.
 */
#pragma once

#include "rules/core/day.h"
#include "rules/core/document.h"

typedef struct {
    Unit *unit;
    Square from;
    Square goal; /* or NONE, when it follows the places of its order */
    Stage stage;
    uint8_t impulses[PACE_POINTS_MAX]; /* when it takes each step of the stage */
    int taken;
    bool stopped;
    bool quiet; /* set it, and the move goes unreported */
} Mover;

typedef struct {
    Day *day;
    unsigned solid; /* the SUBJECT bits of the kinds that bar a square to their enemies */
    GPtrArray *movers;
} Advance;

Advance advance_open(Day *day, unsigned solid);

/* Lays out today's part of the unit's order, which must march. */
Mover *advance_by_order(Advance *advance, Unit *unit);

/* The same for a unit that its staff send towards `goal`. nullptr if it is there, or has no way. */
Mover *advance_towards(Advance *advance, Unit *unit, Square goal);

/* The same for one that goes in step with a leader from its own square, as far as it can keep up.
 */
Mover *advance_with(Advance *advance, Unit *unit, const Mover *leader);

/* Cuts a stage down to at most so many steps, costing at most so many points. */
void advance_limit(Mover *mover, int steps, int points);

/* Where the mover will end if nothing stops it. */
Square advance_end(const Mover *mover);

/* Moves everyone, and records the marches. Enemies that reach a square together roll for it. */
void advance_run(const Advance *advance);

/*
 * After that, gives each town to the last unit of the kinds in `takers` that entered it, or to one
 * that stands in it. A town is not taken from under a solid unit of its holder.
 */
void advance_take_towns(const Advance *advance, unsigned takers);

/* Reports on `node` if a unit stands with a solid enemy, or on a square that is overfull. */
void advance_check_place(const Day *day, const Unit *unit, unsigned solid, const Node *node,
                         const char *key);
