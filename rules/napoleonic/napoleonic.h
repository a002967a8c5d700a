/* Corps, depots and guerrillas, a day a turn. docs/napoleonic.md is the rule book. */
#pragma once

#include "rules/core/system.h"

extern const RuleSystem napoleonic_rules;
