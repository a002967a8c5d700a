/* The caretaker's plan for one day: which corps attack together, and where each will stand. */
#pragma once

#include "rules/napoleonic/intelligence.h"

typedef struct {
    const Unit *corps;
    Square target; /* the town that it should take or hold, or NONE */
    bool settled;  /* it has its order for the day */
    VerbId verb;
    Square places[2];
    int place_count;
} Task;

typedef struct {
    const Intelligence *known;
    int days_left;    /* today included */
    GPtrArray *tasks; /* one for each corps */
    Grid *by_square;  /* the Tasks, where their corps stand this morning */
    Grid *claimed;    /* the Tasks that are settled, where their corps will stand tonight */
} Tactics;

/* Gives a corps its order, and claims the square where that will leave it. */
void tactics_settle(Tactics *tactics, Task *task, VerbId verb, Square place, Square tonight);

/* Sets unsettled corps on the enemies against which enough of them can be brought today. */
void tactics_plan_attacks(Tactics *tactics, const Dice *whim);

typedef struct {
    Square tonight; /* its own square if it can get no nearer */
    int days;       /* to the end of the road */
    bool storms;    /* today's march ends with a step into an enemy town */
} Approach;

/* The best day's march towards `goal` that ends on a free square, out of contact. */
Approach tactics_approach(const Tactics *tactics, const Task *task, Square goal);
