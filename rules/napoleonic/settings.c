#include "rules/napoleonic/settings.h"

#include "rules/core/declare.h"
#include "rules/napoleonic/troops.h"

enum { SIGHT_MAX = 12 };

const Setting napoleonic_settings[] = {
    SETTING_NUMBER(corps_infantry, 1, BRIGADES_MAX,
                   "Infantry brigades in a corps, where the scenario does not say", 4),
    SETTING_NUMBER(corps_cavalry, 0, BRIGADES_MAX,
                   "Cavalry brigades in a corps, where the scenario does not say", 1),
    SETTING_NUMBER(corps_guns, 0, GUNS_MAX, "Guns in a corps, where the scenario does not say", 30),
    SETTING_NUMBER(step_men, 1, 1000, "Men in a step of infantry", 400),
    SETTING_NUMBER(cavalry_step_men, 1, 1000, "Men in a step of cavalry", 100),
    SETTING_NUMBER(step_guns, 0, GUNS_MAX, "Guns in a step", 3),

    SETTING_NUMBER(day_points, 1, PACE_POINTS_MAX, "Movement points a day", 6),
    SETTING_NUMBER(foot_costs, 1, PACE_POINTS_MAX, "Points for road, open and difficult ground", 2,
                   3, 6),
    SETTING_NUMBER(cavalry_costs, 1, PACE_POINTS_MAX,
                   "Points that patrols pay for road, open and difficult ground", 1, 2, 6),
    SETTING_NUMBER(convoy_cost, 1, PACE_POINTS_MAX, "Points a square for convoys", 2),

    SETTING_NUMBER(corps_sight, 0, SIGHT_MAX, "Squares that a corps sees", 2),
    SETTING_NUMBER(patrol_sight, 0, SIGHT_MAX, "Squares that a patrol sees", 2),
    SETTING_NUMBER(garrison_sight, 0, SIGHT_MAX, "Squares that a brigade or militia sees", 1),
    SETTING_NUMBER(band_sight, 0, SIGHT_MAX, "Squares that a band sees", 1),
    SETTING_NUMBER(convoy_sight, 0, SIGHT_MAX, "Squares that a convoy sees beyond its own", 0),
    SETTING_NUMBER(band_spotting, 0, SIGHT_MAX, "Squares at which a patrol sees a band", 1),
    SETTING_NUMBER(recce_range, 0, SIGHT_MAX, "Squares that scouts go", 3),

    SETTING_NUMBER(corps_supply, 1, 99, "What a corps carries", 4),
    SETTING_NUMBER(local_supply, 1, 99, "What a local corps carries", 3),
    SETTING_NUMBER(militia_supply, 0, 99, "What militia and bands carry", 3),
    SETTING_NUMBER(supply_reach, 0, REACH_MAX, "Squares from which a corps draws", 3),
    SETTING_NUMBER(attrition_steps, 1, BRIGADE_STEPS, "Steps lost for a day without supply", 1),
    SETTING_NUMBER(depot_gathers, 0, 99, "What a depot gathers a day", 1),
    SETTING_NUMBER(reserve_total, 0, 1'000'000, "What a reserve side starts each day with", 20),
    SETTING_NUMBER(reserve_convoy_load, 1, ORDER_NUMBER_MAX, "What a reserve side's convoys carry",
                   4),
    SETTING_NUMBER(convoy_reserve, 1, 1'000'000, "A convoy side's reserve", 90),
    SETTING_NUMBER(convoy_release, 0, SUPPLY_MAX, "What a convoy side's reserve releases a day", 9),
    SETTING_NUMBER(convoy_load, 1, ORDER_NUMBER_MAX, "What a convoy side's convoys carry", 3),
    SETTING_NUMBER(town_stock, 0, SUPPLY_MAX, "What a convoy side's towns start with", 3),
    SETTING_NUMBER(town_yield, 0, SUPPLY_MAX,
                   "What a convoy side finds in a town taken from a local side", 3),
    SETTING_NUMBER(army_patrols, 0, BRIGADES_MAX,
                   "Patrols that each seat of a convoy side must keep out", 1),

    SETTING_NUMBER(band_block, 1, 5, "Squares that a band may stray from its town", 1),
    SETTING_NUMBER(band_rest_days, 1, 9, "Days of rest in a band's cycle", 1),
    SETTING_NUMBER(band_caution, 0, BRIGADE_STEPS, "Steps lost at which staff keep a band hidden",
                   2),
    SETTING_NUMBER(ambush_reach, 0, SIGHT_MAX, "Squares at which a band can attack", 1),
    SETTING_NUMBER(corps_guard, 0, SIGHT_MAX, "Squares within which a corps prevents an ambush", 3),
    SETTING_NUMBER(cavalry_guard, 0, SIGHT_MAX, "Squares within which a patrol prevents an ambush",
                   1),
    SETTING_NUMBER(ambush_repulsed, -BRIGADE_STEPS, DIE_FACES, "The highest score that is repulsed",
                   2),
    SETTING_NUMBER(ambush_captured, -BRIGADE_STEPS, DIE_FACES + 1, "The lowest score that captures",
                   5),
    SETTING_NUMBER(escort_steps, 0, BRIGADE_STEPS, "Steps that a captured convoy's escort loses",
                   1),
    SETTING_SWITCH(raids, "Whether bands may raid depots", true),

    SETTING_NUMBER(odds_percent, 1, 1000, "The margin of strength that earns a bonus", 50),
    SETTING_NUMBER(odds_bonus, 0, 12, "The bonus for each such margin", 2),
    SETTING_NUMBER(ground_bonus, 0, 12, "The bonus for defending a town or difficult ground", 1),
    SETTING_NUMBER(winner_steps, 0, 99, "The winner's infantry losses, for rolls of 2 to 12", 1, 1,
                   1, 1, 2, 2, 2, 2, 3, 3, 3),
    SETTING_NUMBER(loser_steps, 0, 99, "The loser's infantry losses, for rolls of 2 to 12", 1, 2, 2,
                   3, 3, 4, 4, 5, 5, 6, 6),
    SETTING_NUMBER(loser_cavalry_steps, 0, 99, "The loser's cavalry losses, for rolls of 2 to 12",
                   0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1),
    SETTING_NUMBER(loser_gun_steps, 0, 99, "The loser's losses of guns, for rolls of 2 to 12", 0, 0,
                   0, 0, 0, 0, 0, 0, 1, 0, 1),
    SETTING_NUMBER(trapped_steps, 0, 99, "Further steps lost by a corps that cannot fall back", 2),
    SETTING_NUMBER(regroup_steps, 0, BRIGADE_STEPS, "Steps regained in a quiet day", 1),
    SETTING_SWITCH(main_depot_wins, "Whether losing the main depot loses the campaign", true),
};

int settings_capacity(const Scenario *scenario, SideId side)
{
    const Settings *settings = settings_of(scenario);
    bool local = doctrine_of(scenario, side) == DOCTRINE_LOCAL;
    return local ? settings->local_supply : settings->corps_supply;
}

int settings_load(const Scenario *scenario, SideId side)
{
    switch (doctrine_of(scenario, side)) {
    case DOCTRINE_RESERVE:
        return settings_of(scenario)->reserve_convoy_load;
    case DOCTRINE_CONVOY:
        return settings_of(scenario)->convoy_load;
    default:
        return SUPPLY_MAX;
    }
}
