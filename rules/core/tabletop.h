/*
 * Battles that a club fights on the table. A day is run as usual, and lists the battles that it
 * met. The GM's verdicts are rulings, so the same day run again meets them with their results.
 */
#pragma once

#include "rules/core/ruling.h"
#include "rules/core/system.h"

/* A unit as it came to a battle. */
typedef struct {
    Unit *unit;  /* a copy */
    Square from; /* where it began the day */
    bool attacks;
    int most[TABLETOP_LOSSES_MAX]; /* that it can lose of each of the system's tabletop_losses */
} Combatant;

typedef struct {
    Square square;
    GPtrArray *combatants;
    bool decided; /* the GM has given a result, or handed it to the dice */
} Engagement;

/* A result, which counts only for a battle of just these units on this square. */
typedef struct {
    Square square;
    SideId winner;      /* NONE hands it to the dice */
    GHashTable *losses; /* an int for each of tabletop_losses, by the id of every unit in it */
} Verdict;

/* Gives a morning the results that another has. */
void tabletop_copy_verdicts(World *morning, const World *from);

/* For a rule system: starts listing a battle, or returns nullptr on a day that has no GM. */
Engagement *tabletop_engage(Day *day, Square square);
Combatant *tabletop_enlist(Day *day, Engagement *engagement, const Unit *unit);

/* The result of a battle whose units are all enlisted, or nullptr if the dice decide it. */
const Verdict *tabletop_verdict(const Day *day, Engagement *engagement);

/* What the verdict takes from one of its units. It may be more than the unit now has. */
const int *tabletop_losses_of(const Verdict *verdict, const Unit *unit);

/* Checks the GM's result against the battles of `evening`, and adds its "units" to it. */
void tabletop_complete_verdict(const World *evening, const Node *root);

/* As ruling_apply, for a result that has been completed. */
Ruled tabletop_take_verdict(World *morning, const Node *root);
