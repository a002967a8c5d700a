/* The roll that decides a battle or a storming, and the table of losses. */
#pragma once

#include "rules/core/tabletop.h"
#include "rules/napoleonic/field.h"

typedef enum { TARGET_INFANTRY, TARGET_CAVALRY, TARGET_GUNS, TARGETS } Target;

extern const TabletopLoss combat_tabletop_losses[TARGETS];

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
    const Verdict *verdict; /* which stands for the roll, if it was fought on the table */
} Combat;

/* Lists a battle for the GM, and takes its result from the table if there is one. */
bool combat_take_verdict(Day *day, Combat *combat);

/* Rolls for the winner, and logs the dice. */
void combat_decide(Day *day, Combat *combat);

/* Takes one force's losses from its strongest brigades. A beaten unit forgets its orders. */
void combat_suffer(Day *day, const Combat *combat, const Force *force);

/* Shows each force where the other's units have ended. */
void combat_reveal(Day *day, const Combat *combat);
