/* What a scenario or a ruling may say of the units, towns and sides, and what follows from it. */
#pragma once

#include "rules/motorised/forces.h"

/* The stores come first. */
enum {
    UNIT_ARM = LOADS,
    UNIT_BATTALION,
    UNIT_ATTACHED,
    UNIT_FACING,
    UNIT_WAGONS,
    UNIT_SECRET,
    UNIT_FIELDS
};

extern const char *const motorised_arms[];
extern const char *const motorised_facings[];
extern const Field motorised_unit_fields[UNIT_FIELDS];
extern const Field motorised_town_fields[TOWN_FIELDS];
extern const Field motorised_side_fields[SIDE_FIELDS];

/* These are RuleSystem's members of the same names. */
void motorised_muster(World *world, Unit *unit, const int *values, const Node *node);
void motorised_set_up(World *world, const Node *root);
void motorised_amend(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node);
void motorised_settle(Day *day, const Node *root);
