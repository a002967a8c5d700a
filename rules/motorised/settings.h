/* Every number in the motorised rules. The rule book explains each one. */
#pragma once

#include "rules/core/system.h"

enum { SETTING_COUNT = 28, LOADS_MAX = 99 };

typedef struct {
    int move, range, fire, armour;
} Profile;

typedef struct {
    Profile tank, motor_infantry, infantry, battery, flak;
    int truck_move, wagon_move;
    int costs[3]; /* road, open, difficult */
    int sight, secret_sight, command_distance;
    int ammo_trucks, fuel_trucks, fuel_turns, free_platoons, dry_penalty;
    int hit, cover_bonus, flank_bonus, moving_penalty, morale;
    int capture, assault_bonus, captured_ammo;
    int flak_range, flak_hit, drop_scatter;
    int shaken_percent;
} Settings;

extern const Setting motorised_settings[SETTING_COUNT];

static inline const Settings *settings_of(const Scenario *scenario)
{
    return scenario->settings;
}
