/* What would spoil a game under the evacuation rules. */
#pragma once

#include "rules/core/system.h"

/* RuleSystem's review: a target that all the assets within reach would not meet. */
void evacuation_review(const World *opening, const Node *root);
