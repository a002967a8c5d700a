#include "rules/motorised/motorised.h"

#include "rules/motorised/air_drop.h"
#include "rules/motorised/caretaker.h"
#include "rules/motorised/drive.h"
#include "rules/motorised/events.h"
#include "rules/motorised/fire.h"
#include "rules/motorised/muster.h"
#include "rules/motorised/overrun.h"
#include "rules/motorised/stores.h"
#include "rules/motorised/turn.h"
#include "rules/motorised/umpire.h"
#include "rules/motorised/verbs.h"

static const Phase phases[] = {
    {"orders lock", motorised_phase_orders},
    {"spent trucks come back", motorised_phase_return},
    {"artillery fires", motorised_phase_shell},
    {"the shelled test their morale", motorised_phase_morale},
    {"all move, and burn fuel", motorised_phase_move},
    {"stores are overrun", motorised_phase_overrun},
    {"platoons fire", motorised_phase_fire},
    {"battalions test their morale", motorised_phase_morale},
    {"transports drop", motorised_phase_air_drop},
    {"battalions take stock", motorised_phase_stock},
    {"the end is checked", motorised_phase_end},
};

static const Gauge gauges[LOADS] = {
    [AMMO] = {"ammo", .runs_out = true},
    [FUEL] = {"fuel", .runs_out = true},
};

const RuleSystem motorised_rules = {
    .name = "motorised",
    .version = 1,
    .wording = {.turn = "turn",
                .strength = "platoons",
                .untroubled = "supplied",
                .reach = "in reach of a dump",
                .example = "1T: MOVE B2 THEN ATTACK C2 CAPTURE"},
    .kinds = motorised_kinds,
    .kind_count = KINDS,
    .verbs = motorised_verbs,
    .verb_count = VERBS,
    .events = motorised_events,
    .event_count = EVENTS,
    .phases = phases,
    .phase_count = G_N_ELEMENTS(phases),
    .settings = motorised_settings,
    .setting_count = SETTING_COUNT,
    .settings_size = sizeof(Settings),
    .unit_fields = motorised_unit_fields,
    .unit_field_count = UNIT_FIELDS,
    .store_count = LOADS,
    .town_fields = motorised_town_fields,
    .town_field_count = TOWN_FIELDS,
    .side_fields = motorised_side_fields,
    .side_field_count = SIDE_FIELDS,
    .gauges = gauges,
    .gauge_count = LOADS,
    .unit_size = sizeof(Element),
    .tabletop_losses = motorised_tabletop_losses,
    .tabletop_loss_count = TABLETOP_LOSSES,
    .loss_causes = WORDS("fire", "shelling", "rout"),
    .muster = motorised_muster,
    .set_up = motorised_set_up,
    .amend = motorised_amend,
    .settle = motorised_settle,
    .code_unit = motorised_code_unit,
    .pace = motorised_pace,
    .strength = motorised_strength,
    .gauge = motorised_gauge,
    .sight = motorised_sight,
    .notices = motorised_notices,
    .bars = motorised_bars,
    .vet = motorised_vet,
    .list_fed_squares = motorised_list_fed_squares,
    .describe = motorised_describe,
    .caretaker = motorised_caretaker,
};
