#include "rules/evacuation/evacuation.h"

#include "rules/evacuation/cards.h"
#include "rules/evacuation/caretaker.h"
#include "rules/evacuation/cargo.h"
#include "rules/evacuation/events.h"
#include "rules/evacuation/fire.h"
#include "rules/evacuation/melee.h"
#include "rules/evacuation/muster.h"
#include "rules/evacuation/review.h"
#include "rules/evacuation/turn.h"
#include "rules/evacuation/verbs.h"

static const Phase phases[] = {
    {"orders lock, and vans are lent", evacuation_phase_orders},
    {"cards are played", evacuation_phase_cards},
    {"aimed fire", evacuation_phase_aimed_fire},
    {"loading and unloading", evacuation_phase_load},
    {"all move", evacuation_phase_move},
    {"charges go in, and trucks are taken", evacuation_phase_melee},
    {"fire at will", evacuation_phase_fire_at_will},
    {"the shaken rally", evacuation_phase_rally},
    {"assets are flown out", evacuation_phase_evacuate},
    {"the end is checked", evacuation_phase_end},
};

const RuleSystem evacuation_rules = {
    .name = "evacuation",
    .version = 1,
    .wording = {.turn = "turn",
                .strength = "men",
                .untroubled = "no hitch",
                .score = "points got away",
                .example = "T1: LOAD chest THEN MOVE B2"},
    .kinds = evacuation_kinds,
    .kind_count = KINDS,
    .verbs = evacuation_verbs,
    .verb_count = VERBS,
    .events = evacuation_events,
    .event_count = EVENTS,
    .phases = phases,
    .phase_count = G_N_ELEMENTS(phases),
    .settings = evacuation_settings,
    .setting_count = SETTING_COUNT,
    .settings_size = sizeof(Settings),
    .unit_fields = evacuation_unit_fields,
    .unit_field_count = UNIT_FIELDS,
    .store_count = ASSETS,
    .side_fields = evacuation_side_fields,
    .side_field_count = SIDE_FIELDS,
    .seat_fields = evacuation_seat_fields,
    .seat_field_count = SEAT_FIELDS,
    .gauges = &(const Gauge){"cargo", .runs_out = false},
    .gauge_count = 1,
    .unit_size = sizeof(Element),
    .loss_causes = WORDS("fire", "melee"),
    .muster = evacuation_muster,
    .set_up = evacuation_set_up,
    .amend = evacuation_amend,
    .settle = evacuation_settle,
    .code_unit = evacuation_code_unit,
    .pace = evacuation_pace,
    .strength = evacuation_strength,
    .gauge = evacuation_gauge,
    .sight = evacuation_sight,
    .notices = evacuation_notices,
    .bars = evacuation_bars,
    .vet = evacuation_vet,
    .describe = evacuation_describe,
    .caretaker = evacuation_caretaker,
    .review = evacuation_review,
};
