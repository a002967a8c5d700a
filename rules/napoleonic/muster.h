/* Finishes the units and the opening world that a scenario describes, and checks them. */
#pragma once

#include "rules/napoleonic/troops.h"

typedef enum {
    MUSTER_SUPPLY,
    MUSTER_INFANTRY,
    MUSTER_CAVALRY,
    MUSTER_GUNS,
    MUSTER_LOST,
    MUSTER_CORPS,
    MUSTER_TOWN,
    MUSTER_HIDEOUT,
    MUSTER_TO,
    MUSTER_FIELDS,
} MusterField;

extern const Field muster_fields[MUSTER_FIELDS];
extern const Field muster_side_fields[SIDE_FIELDS];

void muster_unit(World *world, Unit *unit, const int *values, const Node *node);
void muster_world(World *world, const Node *root);

/* The same checks, for a GM's rulings. */
void muster_amend(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node);
void muster_settle(Day *day, const Node *root);
