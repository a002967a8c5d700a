/* Finds the unit or depot that an order line names, among those of one side's view. */
#pragma once

#include "rules/core/view.h"

/* One of the two is set. */
typedef struct {
    const Unit *unit;
    const Depot *depot;
} Subject;

typedef struct Roster Roster;

/* The roster lives in `arena`, and serves every seat of the view's side. */
Roster *roster_new(Arena *arena, const View *view);
const View *roster_view(const Roster *roster);

/*
 * Fills `subject` and returns nullptr, or returns why `seat` cannot order what `name` names. An
 * enemy's name gets the same answer as a name that nobody has.
 */
const char *roster_find(Roster *roster, SeatId seat, const char *name, bool suggest,
                        Subject *subject);

/* A depot goes by its town's name, or by that and this when a unit has the name too. */
#define DEPOT_SUFFIX " depot"
const char *roster_depot_name(Roster *roster, const Depot *depot);
