/* Ammunition and fuel for mechanised battalions, by the half hour. See docs/motorised.md. */
#pragma once

#include "rules/core/system.h"

extern const RuleSystem motorised_rules;
