/* What a scenario or a ruling may say of the units, sides and seats. */
#pragma once

#include "rules/evacuation/forces.h"

/* The assets come first. */
enum { UNIT_GUARDS = ASSETS, UNIT_MEN, UNIT_MORALE, UNIT_LENT, UNIT_FIELDS };

/* One of each Asset, and each Morale; then nullptr. */
extern const char *const evacuation_assets[];
extern const char *const evacuation_morales[];

extern const Field evacuation_unit_fields[UNIT_FIELDS];
extern const Field evacuation_side_fields[SIDE_FIELDS];
extern const Field evacuation_seat_fields[SEAT_FIELDS];

/* These are RuleSystem's members of the same names. */
void evacuation_muster(World *world, Unit *unit, const int *values, const Node *node);
void evacuation_set_up(World *world, const Node *root);
void evacuation_amend(Day *day, Unit *unit, const Unit *before, const int *values,
                      const Node *node);
void evacuation_settle(Day *day, const Node *root);
