/* Orders and plans, and the table entry by which a rule system declares a verb. */
#pragma once

#include "rules/core/scenario.h"

enum { ORDER_PLACES_MAX = 32, PLAN_ORDERS_MAX = 32, ORDER_NUMBER_MAX = 999, VERB_PARAMS_MAX = 3 };

typedef enum {
    PARAM_NONE,
    PARAM_PLACES, /* place[, place...] */
    PARAM_PLACE,
    PARAM_TOWN,
    PARAM_NUMBER,
    PARAM_FLAG,   /* the keyword alone */
    PARAM_CHOICE, /* one of `choices`, whose place among them, from 1, is the order's number */
} ParamType;

typedef struct {
    ParamType type;
    const char *keyword; /* words that come before the value, or nullptr */
    bool optional;
    const char *const *choices; /* singular nouns, then nullptr */
} Param;

typedef enum {
    VERB_ACTS,    /* takes the unit's day */
    VERB_MARCHES, /* takes the day, and is done at its last place */
    VERB_CIRCLES, /* goes round its places until it is replaced */
    VERB_ERRAND,  /* leaves the unit free for another order that day */
    VERB_RESETS,  /* hands the unit back to the defaults */
} VerbRole;

/* Who may be given a verb: a bit for each kind of unit, and one for a town's depot. */
#define SUBJECT(kind) (1U << (kind))
#define SUBJECT_TOWN (1U << 31)

/* Two verbs may share a name if they share no subject. */
typedef struct {
    const char *name;
    unsigned subjects;
    VerbRole role;
    const char *help; /* what it does, in a line */
    Param params[VERB_PARAMS_MAX];
    bool aggressive; /* the likely meaning of pointing at an enemy */
    bool endless; /* it stands until it is replaced, so it is no sign that its player has a plan */
} Verb;

typedef struct {
    int verb;   /* an index into the rule system's verbs */
    int number; /* 0 when not given */
    TownId town;
    bool flag;
    bool same_day; /* an errand that is run on the first day of the order after it */
    int place_count;
    const Square *places;
} Order;

/* What a unit or depot has still to do, first order first. */
typedef struct {
    Order *orders;
    int count;
} Plan;

/* A plan of one order, to `place` unless that is NONE. */
Plan plan_of(Arena *arena, int verb, Square place);
Plan plan_copy(Arena *arena, Plan plan);
Plan plan_join(Arena *arena, Plan first, Plan second);
bool plan_equal(Plan a, Plan b);
void plan_drop_first(Plan *plan);

/* Appends an order as a player would write it. */
void order_append(GString *out, const Scenario *scenario, const Order *order);

/*
 * Appends the orders of `plan` that share a line of a sheet, from `first` on, and returns the
 * index of the order that starts the next line.
 */
int plan_append_line(GString *out, const Scenario *scenario, Plan plan, int first);

/* Appends how the verb is written, such as "RESUPPLY [n] [FROM town]". */
void verb_append_usage(GString *out, const Verb *verb);
