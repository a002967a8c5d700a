/* What any caretaker needs: its side's knowledge indexed by place, and a way to write orders. */
#pragma once

#include "rules/core/grid.h"
#include "rules/core/view.h"

typedef struct {
    Arena *arena;
    const View *view;
    const Scenario *scenario;
    const Map *map;
    const Army *army;
    const Dice *whim;
    Pathfinder *paths;
    GString **lines;
    Grid *friends; /* of Units */
    Grid *enemies; /* of the Contacts that were seen this evening */
    Grid *aims;    /* of the Towns that the side should take: its objectives, or else any */
} Counsel;

/* The arguments are those of RuleSystem.caretaker. The counsel lives in `arena`. */
Counsel counsel_open(Arena *arena, const View *view, const Dice *whim, Pathfinder *paths,
                     GString **lines);

/* Writes a line for the unit's seat. `place` is NONE for a verb that takes none. */
void counsel_order(const Counsel *counsel, const Unit *unit, int verb, Square place);
void counsel_write(const Counsel *counsel, const Unit *unit, const Order *order);

/* Whether a march by the unit to `place` would be accepted. */
bool counsel_can_reach(const Counsel *counsel, const Unit *unit, Square place);

/* The nearest contact within `range` king's moves whose kind is among `kinds`, or nullptr. */
const Contact *counsel_enemy_near(const Counsel *counsel, Square square, int range, unsigned kinds);

/* The nearest of the aims that the unit can reach, or NONE. */
Square counsel_nearest_aim(const Counsel *counsel, const Unit *unit);

/* Where the unit would be after so many steps of its way to `goal`. */
Square counsel_way_point(const Counsel *counsel, const Unit *unit, Square goal, int steps);
