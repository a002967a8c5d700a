#include "rules/sector/sector.h"

#include "rules/core/advance.h"
#include "rules/core/view.h"
#include "rules/sector/attack.h"
#include "rules/sector/caretaker.h"
#include "rules/sector/events.h"
#include "rules/sector/review.h"
#include "rules/sector/support.h"
#include "rules/sector/turn.h"
#include "rules/sector/verbs.h"

static const Phase phases[] = {
    {"orders lock", sector_phase_orders},
    {"artillery fires", sector_phase_artillery},
    {"helicopters strike", sector_phase_helicopters},
    {"all move, and towns change hands", sector_phase_move},
    {"land attacks", sector_phase_land_attacks},
    {"supply and command are settled", sector_phase_support},
    {"the end is checked", sector_phase_end},
};

static void set_up(World *world, const Node *root)
{
    g_autoptr(Day) day = day_begin(world, nullptr, nullptr);
    Node sides = node_field(root, "sides");
    for (SideId side = 0; side < day->scenario->side_count; side++) {
        Node item = node_item(&sides, side);
        TownId capital = capital_of(day->scenario, side);
        if (capital != NONE && world->towns[capital].side != side)
            node_fault(&item, "capital", "this side does not hold %s. Give the town a \"side\".",
                       day->map->towns[capital].name);
    }
    EACH (const Unit, unit, day->units)
        advance_check_place(day, unit, ALL_KINDS, root, "units");
    if (root->faults->len == 0)
        sector_settle(day, root);
}

static int sight(const Scenario *scenario, const Unit *)
{
    return settings_of(scenario)->sight;
}

const RuleSystem sector_rules = {
    .name = "sector",
    .version = 1,
    .wording = {.turn = "turn",
                .strength = "size",
                .untroubled = "supplied and commanded",
                .reach = "in reach of supply",
                .example = "1A: MOVE B2 THEN ATTACK C2"},
    .kinds = sector_kinds,
    .kind_count = KINDS,
    .verbs = sector_verbs,
    .verb_count = VERBS,
    .events = sector_events,
    .event_count = EVENTS,
    .phases = phases,
    .phase_count = G_N_ELEMENTS(phases),
    .settings = sector_settings,
    .setting_count = SETTING_COUNT,
    .settings_size = sizeof(Settings),
    .unit_fields = sector_unit_fields,
    .unit_field_count = UNIT_FIELDS,
    .town_fields = sector_town_fields,
    .town_field_count = TOWN_FIELDS,
    .side_fields = sector_side_fields,
    .side_field_count = SIDE_FIELDS,
    .unit_size = sizeof(Formation),
    .loss_causes = WORDS("attack", "artillery", "strike", "crash"),
    .muster = sector_muster,
    .set_up = set_up,
    .amend = sector_amend,
    .settle = sector_settle,
    .code_unit = sector_code_unit,
    .pace = sector_pace,
    .strength = sector_strength,
    .sight = sight,
    .bars = sector_bars,
    .vet = sector_vet,
    .list_fed_squares = sector_list_fed_squares,
    .describe = sector_describe,
    .caretaker = sector_caretaker,
    .review = sector_review,
};
