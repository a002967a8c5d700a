#include "rules/napoleonic/settings.h"

#include "rules/napoleonic/troops.h"

#define SETTING(field, field_type, least, most, ...)                                               \
    {                                                                                              \
        .name = #field, .offset = offsetof(Settings, field),                                       \
        .count = G_N_ELEMENTS(((int[]){__VA_ARGS__})), .type = (field_type), .min = (least),       \
        .max = (most), .defaults = {__VA_ARGS__},                                                  \
    }
#define NUMBER(field, least, most, ...) SETTING(field, FIELD_NUMBER, least, most, __VA_ARGS__)
#define SWITCH(field, on) SETTING(field, FIELD_SWITCH, 0, 1, on)

enum { SIGHT_MAX = 12 };

const Setting napoleonic_settings[] = {
    NUMBER(corps_infantry, 1, BRIGADES_MAX, 4),
    NUMBER(corps_cavalry, 0, BRIGADES_MAX, 1),
    NUMBER(corps_guns, 0, GUNS_MAX, 30),
    NUMBER(step_men, 1, 1000, 400),
    NUMBER(cavalry_step_men, 1, 1000, 100),
    NUMBER(step_guns, 0, GUNS_MAX, 3),

    NUMBER(day_points, 1, PACE_POINTS_MAX, 6),
    NUMBER(foot_costs, 1, PACE_POINTS_MAX, 2, 3, 6),
    NUMBER(cavalry_costs, 1, PACE_POINTS_MAX, 1, 2, 6),
    NUMBER(convoy_cost, 1, PACE_POINTS_MAX, 2),

    NUMBER(corps_sight, 0, SIGHT_MAX, 2),
    NUMBER(patrol_sight, 0, SIGHT_MAX, 2),
    NUMBER(garrison_sight, 0, SIGHT_MAX, 1),
    NUMBER(band_sight, 0, SIGHT_MAX, 1),
    NUMBER(convoy_sight, 0, SIGHT_MAX, 0),
    NUMBER(band_spotting, 0, SIGHT_MAX, 1),
    NUMBER(recce_range, 0, SIGHT_MAX, 3),

    NUMBER(corps_supply, 1, 99, 4),
    NUMBER(local_supply, 1, 99, 3),
    NUMBER(militia_supply, 0, 99, 3),
    NUMBER(supply_reach, 0, REACH_MAX, 3),
    NUMBER(attrition_steps, 1, BRIGADE_STEPS, 1),
    NUMBER(depot_gathers, 0, 99, 1),
    NUMBER(reserve_total, 0, 1000000, 20),
    NUMBER(reserve_convoy_load, 1, ORDER_NUMBER_MAX, 4),
    NUMBER(convoy_reserve, 1, 1000000, 90),
    NUMBER(convoy_release, 0, SUPPLY_MAX, 9),
    NUMBER(convoy_load, 1, ORDER_NUMBER_MAX, 3),
    NUMBER(town_stock, 0, SUPPLY_MAX, 3),
    NUMBER(town_yield, 0, SUPPLY_MAX, 3),
    NUMBER(army_patrols, 0, BRIGADES_MAX, 1),

    NUMBER(band_block, 1, 5, 1),
    NUMBER(band_rest_days, 1, 9, 1),
    NUMBER(band_caution, 0, BRIGADE_STEPS, 2),
    NUMBER(ambush_reach, 0, SIGHT_MAX, 1),
    NUMBER(corps_guard, 0, SIGHT_MAX, 3),
    NUMBER(cavalry_guard, 0, SIGHT_MAX, 1),
    NUMBER(ambush_repulsed, -BRIGADE_STEPS, DIE_FACES, 2),
    NUMBER(ambush_captured, -BRIGADE_STEPS, DIE_FACES + 1, 5),
    NUMBER(escort_steps, 0, BRIGADE_STEPS, 1),
    SWITCH(raids, true),

    NUMBER(odds_percent, 1, 1000, 50),
    NUMBER(odds_bonus, 0, 12, 2),
    NUMBER(ground_bonus, 0, 12, 1),
    NUMBER(winner_steps, 0, 99, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3),
    NUMBER(loser_steps, 0, 99, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6),
    NUMBER(loser_cavalry_steps, 0, 99, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1),
    NUMBER(loser_gun_steps, 0, 99, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1),
    NUMBER(trapped_steps, 0, 99, 2),
    NUMBER(regroup_steps, 0, BRIGADE_STEPS, 1),
    SWITCH(main_depot_wins, true),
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
