/* The orders of this rule system. Stored days hold these numbers: add at the end. */
#pragma once

#include "rules/core/system.h"

typedef enum {
    VERB_CORPS_MOVE,
    VERB_MOVE,
    VERB_ATTACK,
    VERB_HOLD,
    VERB_HALT,
    VERB_RESUPPLY,
    VERB_DEPOT,
    VERB_GARRISON,
    VERB_DETACH_PATROL,
    VERB_PATROL,
    VERB_RECALL,
    VERB_REJOIN,
    VERB_RECCE,
    VERB_SEND,
    VERB_AMBUSH,
    VERB_RAID,
    VERB_AUTO,
    VERBS,
} VerbId;

extern const Verb napoleonic_verbs[VERBS];

/* Why an order cannot be obeyed, on what its side knows, or nullptr. */
const char *verbs_vet(const Proposal *proposal);
