/* The orders of the evacuation rules. Stored days hold these numbers: add at the end. */
#pragma once

#include "rules/core/system.h"

enum {
    VERB_MOVE,
    VERB_RUN,
    VERB_CHARGE,
    VERB_FIRE,
    VERB_LOAD,
    VERB_UNLOAD,
    VERB_LEND,
    VERB_HOLD,
    VERB_AUTO,
    VERBS
};

extern const Verb evacuation_verbs[VERBS];

/* The seat that a van is lent to by this order, or NONE if there is none. */
SeatId evacuation_borrower(const Scenario *scenario, const Unit *van, const Order *order);

/* These are RuleSystem's members of the same names. */
const char *evacuation_bars(const Unit *unit, int verb, bool today);
const char *evacuation_vet(const Proposal *proposal);
