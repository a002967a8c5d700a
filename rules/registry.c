#include "rules/napoleonic/napoleonic.h"

const RuleSystem *const rule_systems[] = {
    &napoleonic_rules,
    NULL,
};
