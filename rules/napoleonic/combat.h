/* The roll that decides a battle or a storming, and the table of losses. */
#pragma once

#include "rules/napoleonic/field.h"

typedef struct {
    Army *army;
    GPtrArray *units;
    bool defends; /* so it wins a tie, and has the good of the ground */
} Force;

typedef struct {
    const char *name; /* tells its dice from those of another kind of fight on the square */
    Square square;
    Force forces[2];

    /* Set by combat_decide. */
    Force *winner, *loser;
    int losses_roll;
} Combat;

/* Rolls for the winner, and logs the dice. */
void combat_decide(Day *day, Combat *combat);

/* Takes one force's losses from its strongest brigades. A beaten unit forgets its orders. */
void combat_suffer(Day *day, const Combat *combat, const Force *force);

/* Shows each force where the other's units have ended. */
void combat_reveal(Day *day, const Combat *combat);
