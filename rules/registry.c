#include "rules/evacuation/evacuation.h"
#include "rules/motorised/motorised.h"
#include "rules/napoleonic/napoleonic.h"
#include "rules/sector/sector.h"

const RuleSystem *const rule_systems[] = {
    &napoleonic_rules, &sector_rules, &motorised_rules, &evacuation_rules, nullptr,
};
