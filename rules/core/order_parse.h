/* Reads what follows the colon of an order line, by the grammar that its verbs declare. */
#pragma once

#include "rules/core/system.h"

typedef struct {
    Arena *arena;
    const Scenario *scenario;
    unsigned subject; /* the SUBJECT bit of whoever is ordered */
    const char *noun; /* and what it is, such as "corps" */
    const Unit *unit; /* or nullptr, for a depot */
    bool suggest;     /* whether a misspelt town is worth a search */
} OrderSyntax;

/* Fills `plan` and returns nullptr, or returns a sentence with the fault and its likely fix. */
const char *order_parse(const OrderSyntax *syntax, const char *text, Plan *plan);

/* For a system's vet: why the order's place is more than `range` king's moves away, or nullptr. */
const char *order_vet_range(const Proposal *proposal, int range);
