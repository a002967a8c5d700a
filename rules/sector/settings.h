/* Every number in the sector rules. The rule book explains each one. */
#pragma once

#include "rules/core/system.h"

enum { SETTING_COUNT = 20, DIE_MAX = 20 };

/* What a kind of unit is like where the scenario does not say. */
typedef struct {
    int attack, defence, move;
} Profile;

typedef struct {
    Profile infantry, armour, artillery, anti_aircraft, helicopter, hq, logistics;
    int battalion_size, difficult_cost, sight;
    int logistics_reach, hq_reach, hq_multiple, hampered_move;
    int helicopter_range, helicopter_risk;
    int artillery_range, artillery_cost, artillery_kills;
    int capital_wins;
} Settings;

extern const Setting sector_settings[SETTING_COUNT];

static inline const Settings *settings_of(const Scenario *scenario)
{
    return scenario->settings;
}
