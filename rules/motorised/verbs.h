/* The orders of the motorised rules. Stored days hold these numbers: add at the end. */
#pragma once

#include "rules/core/system.h"

enum {
    VERB_MOVE,
    VERB_ATTACK,
    VERB_SHELL,
    VERB_PIVOT,
    VERB_HOLD,
    VERB_FIRE,
    VERB_CEASEFIRE,
    VERB_JOIN,
    VERB_AUTO,
    VERBS
};

extern const Verb motorised_verbs[VERBS];

/* These are RuleSystem's members of the same names. */
const char *motorised_bars(const Unit *unit, int verb, bool today);
const char *motorised_vet(const Proposal *proposal);
