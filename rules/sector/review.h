/* What would spoil a game under the sector rules. */
#pragma once

#include "rules/core/system.h"

/* RuleSystem's review: cities that can supply nothing. */
void sector_review(const World *opening, const Node *root);
