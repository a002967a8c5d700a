/* Modern war by sectors: logistics, command, artillery and helicopters. See docs/sector.md. */
#pragma once

#include "rules/core/system.h"

extern const RuleSystem sector_rules;
