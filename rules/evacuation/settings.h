/* Every number in the evacuation rules. The rule book explains each one. */
#pragma once

#include "rules/core/system.h"

typedef enum { JEROBOAMS, CHESTS, INTERNEES, ASSETS } Asset;

enum { SETTING_COUNT = 25, MEN_MAX = 99 };

typedef struct {
    int spaces[ASSETS], points[ASSETS];
    int truck_spaces, section_spaces, riding_guards;
    int first_cards, cards;
    int walk, run, drive, vehicle_costs[3]; /* road, open, difficult */
    int sight, range, escort_reach;
    int section_men, hq_men, car_men;
    int men_a_bonus, car_bonus, cover_bonus, hit, wreck;
    int jumpy, suppressed, rally;
} Settings;

extern const Setting evacuation_settings[SETTING_COUNT];

static inline const Settings *settings_of(const Scenario *scenario)
{
    return scenario->settings;
}
