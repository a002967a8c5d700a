/* Every number in the rules. The rule book explains each one. */
#pragma once

#include "rules/core/system.h"

enum { LOSS_ROLLS = 11, LOWEST_LOSS_ROLL = 2, SETTING_COUNT = 51 };

typedef struct {
    int corps_infantry, corps_cavalry, corps_guns;
    int step_men, cavalry_step_men, step_guns;

    int day_points;
    int foot_costs[3], cavalry_costs[3]; /* road, open, difficult */
    int convoy_cost;

    int corps_sight, patrol_sight, garrison_sight, band_sight, convoy_sight;
    int band_spotting, recce_range;

    int corps_supply, local_supply, militia_supply;
    int supply_reach, attrition_steps, depot_gathers;
    int reserve_total, reserve_convoy_load;
    int convoy_reserve, convoy_release, convoy_load, town_stock, town_yield, army_patrols;

    int band_block, band_rest_days, band_caution;
    int ambush_reach, corps_guard, cavalry_guard;
    int ambush_repulsed, ambush_captured, escort_steps;
    int raids;

    int odds_percent, odds_bonus, ground_bonus;
    int winner_steps[LOSS_ROLLS], loser_steps[LOSS_ROLLS];
    int loser_cavalry_steps[LOSS_ROLLS], loser_gun_steps[LOSS_ROLLS];
    int trapped_steps, regroup_steps;
    int main_depot_wins;
} Settings;

extern const Setting napoleonic_settings[SETTING_COUNT];

enum { SIDE_SUPPLY, SIDE_FIELDS };

typedef enum { DOCTRINE_DETACHED, DOCTRINE_RESERVE, DOCTRINE_CONVOY, DOCTRINE_LOCAL } Doctrine;

static inline const Settings *settings_of(const Scenario *scenario)
{
    return scenario->settings;
}

static inline Doctrine doctrine_of(const Scenario *scenario, SideId side)
{
    return given_or(scenario->sides[side].traits[SIDE_SUPPLY], DOCTRINE_DETACHED);
}

/* The most that a corps of this side carries. */
int settings_capacity(const Scenario *scenario, SideId side);

/* The most that one of its convoys carries. */
int settings_load(const Scenario *scenario, SideId side);
