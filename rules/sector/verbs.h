/* The orders of the sector rules. Stored days hold these numbers: add at the end. */
#pragma once

#include "rules/core/system.h"

enum { VERB_MOVE, VERB_ATTACK, VERB_FIRE, VERB_STRIKE, VERB_HOLD, VERB_PRIORITY, VERB_AUTO, VERBS };

extern const Verb sector_verbs[VERBS];

/* These are RuleSystem's members of the same names. */
const char *sector_bars(const Unit *unit, int verb, bool today);
const char *sector_vet(const Proposal *proposal);
