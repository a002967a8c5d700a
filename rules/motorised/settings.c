#include "rules/motorised/settings.h"

#include "rules/core/declare.h"

#define PROFILE(kind, noun, ...)                                                                   \
    SETTING_NUMBER(kind, 0, REACH_MAX, "Movement, range, fire and armour of " noun, __VA_ARGS__)

const Setting motorised_settings[] = {
    PROFILE(tank, "a tank platoon", 4, 2, 2, 2),
    PROFILE(motor_infantry, "motorised infantry", 4, 1, 1, 1),
    PROFILE(infantry, "infantry on foot", 1, 1, 1, 1),
    PROFILE(battery, "a battery", 4, 6, 2, 0),
    PROFILE(flak, "an anti-aircraft platoon", 4, 2, 1, 0),
    SETTING_NUMBER(truck_move, 1, PACE_POINTS_MAX, "A truck's movement points", 6),
    SETTING_NUMBER(wagon_move, 1, PACE_POINTS_MAX, "A wagon's", 2),
    SETTING_NUMBER(costs, 1, PACE_POINTS_MAX, "Points for road, open and difficult ground", 1, 2,
                   4),
    SETTING_NUMBER(sight, 0, REACH_MAX, "Squares that a platoon sees", 2),
    SETTING_NUMBER(secret_sight, 0, REACH_MAX, "Squares at which a secret dump is seen", 1),
    SETTING_NUMBER(command_distance, 0, REACH_MAX, "Squares at which a truck or dump serves", 1),
    SETTING_NUMBER(ammo_trucks, 0, LOADS_MAX, "A battalion's ammunition trucks, or pallets", 4),
    SETTING_NUMBER(fuel_trucks, 0, LOADS_MAX, "Its fuel trucks", 4),
    SETTING_NUMBER(fuel_turns, 1, 99, "Turns of movement in a fuel truck", 6),
    SETTING_NUMBER(free_platoons, 0, 99, "Platoons that fire without spending ammunition", 3),
    SETTING_NUMBER(dry_penalty, 0, DIE_FACES,
                   "Taken from the D6 of platoons that move without fuel", 1),
    SETTING_NUMBER(hit, 1, 20, "The lowest score that destroys", 6),
    SETTING_NUMBER(cover_bonus, 0, DIE_FACES, "Taken off a shot into a town or difficult ground",
                   1),
    SETTING_NUMBER(flank_bonus, 0, DIE_FACES, "Added to a shot at a vehicle's side or rear", 1),
    SETTING_NUMBER(moving_penalty, 0, DIE_FACES, "Taken off a shot by a platoon that moved", 1),
    SETTING_NUMBER(shaken_percent, 0, 100, "The share of its platoons at which morale is tested",
                   50),
    SETTING_NUMBER(morale, 1, DIE_FACES + 1, "The lowest D6 on which a shaken battalion stands", 3),
    SETTING_NUMBER(capture, 1, 20, "The lowest score that captures stores", 4),
    SETTING_NUMBER(assault_bonus, 0, DIE_FACES, "Added to that roll by infantry", 1),
    SETTING_SWITCH(captured_ammo, "Whether captured ammunition can be fired", false),
    SETTING_NUMBER(flak_range, 0, REACH_MAX, "Squares from a landing zone at which flak fires", 3),
    SETTING_NUMBER(flak_hit, 1, DIE_FACES + 1, "The lowest D6 that drives a transport off", 5),
    SETTING_NUMBER(drop_scatter, 0, DIE_FACES, "The highest D6 on which a load drifts a square", 2),
};
