/* A skirmish over cargo that one side must get away. See docs/evacuation.md. */
#pragma once

#include "rules/core/system.h"

extern const RuleSystem evacuation_rules;
