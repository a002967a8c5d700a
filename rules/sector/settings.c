#include "rules/sector/settings.h"

#include "rules/core/declare.h"

#define PROFILE(kind, noun, ...)                                                                   \
    SETTING_NUMBER(kind, 0, DIE_MAX, "Attack die, defence and movement of " noun, __VA_ARGS__)

const Setting sector_settings[] = {
    PROFILE(infantry, "infantry", 6, 4, 2),
    PROFILE(armour, "armour", 10, 6, 4),
    PROFILE(artillery, "artillery", 8, 2, 2),
    PROFILE(anti_aircraft, "anti-aircraft units", 4, 3, 3),
    PROFILE(helicopter, "helicopters", 12, 2, 6),
    PROFILE(hq, "an HQ", 0, 3, 3),
    PROFILE(logistics, "logistics units", 0, 2, 3),
    SETTING_NUMBER(battalion_size, 1, 99, "A unit's size, where the scenario does not say", 3),
    SETTING_NUMBER(difficult_cost, 1, DIE_MAX, "Points for difficult ground off the road", 2),
    SETTING_NUMBER(sight, 0, REACH_MAX, "Sectors that a unit sees", 2),
    SETTING_NUMBER(logistics_reach, 0, REACH_MAX, "Sectors at which a logistics unit supplies", 2),
    SETTING_NUMBER(hq_reach, 0, REACH_MAX, "Sectors at which an HQ commands", 1),
    SETTING_NUMBER(hq_multiple, 1, 99, "How many times its own size an HQ commands", 4),
    SETTING_NUMBER(hampered_move, 0, DIE_MAX, "Sectors moved without supply or command", 1),
    SETTING_NUMBER(helicopter_range, 0, REACH_MAX, "Sectors from an airfield for a strike", 3),
    SETTING_NUMBER(helicopter_risk, 0, 100, "Strikes in a hundred that cost the helicopter", 25),
    SETTING_NUMBER(artillery_range, 0, REACH_MAX, "Sectors at which artillery fires", 2),
    SETTING_NUMBER(artillery_cost, 0, DIE_MAX, "Movement points that towed guns pay to fire", 1),
    SETTING_NUMBER(artillery_kills, 1, DIE_FACES + 1, "The lowest D6 on which a hit destroys", 4),
    SETTING_SWITCH(capital_wins, "Whether losing the capital loses the campaign", true),
};
