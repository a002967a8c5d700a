/*
 * One seat's orders for one day. This is the only reader of order lines: the check, the receipt and
 * the nightly job all call it with the same view, so they cannot disagree.
 */
#pragma once

#include "rules/core/roster.h"
#include "rules/core/sheet.h"

/* The new plan of one unit or depot. An empty plan hands it back to the defaults. */
typedef struct {
    int serial;  /* of the unit, or 0 */
    TownId town; /* of the depot, or NONE */
    Plan plan;
    bool errands_only; /* no line gave it an order for the day */
} Directive;

typedef struct {
    int line;
    const char *text; /* of that line */
    const char *message;
} LineError;

struct Orders {
    SeatId seat;
    GPtrArray *directives;
    GPtrArray *letters; /* the SheetLetters that can be sent */
    GPtrArray *errors;  /* in line order; a line that has one is left out, and the rest stand */
};

Orders *orders_read(Arena *arena, Roster *roster, SeatId seat, const Sheet *sheet);

/* Gives the plans in `all`, a list of Orders in any order, to the world's units and depots. */
void orders_apply(World *world, const GPtrArray *all);
