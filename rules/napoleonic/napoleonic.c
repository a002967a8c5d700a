#include "rules/napoleonic/napoleonic.h"

#include "rules/napoleonic/advice.h"
#include "rules/napoleonic/caretaker.h"
#include "rules/napoleonic/combat.h"
#include "rules/napoleonic/muster.h"
#include "rules/napoleonic/phases.h"

static const Phase phases[] = {
    {"orders lock and brigades detach", phase_orders},
    {"staff fill the gaps", phase_staff},
    {"all march", phase_march},
    {"ambushes and raids", phase_ambush},
    {"cavalry scouts", phase_recce},
    {"battles", phase_battle},
    {"towns are stormed", phase_storm},
    {"detachments rejoin", phase_rejoin},
    {"towns change hands", phase_towns},
    {"convoys unload", phase_unload},
    {"corps eat", phase_eat},
    {"depots gather", phase_gather},
    {"halted corps draw", phase_draw},
    {"attrition and regrouping", phase_attrition},
    {"finished orders are ticked off", phase_dusk},
    {"the end is checked", phase_ending},
};

static const UnitKind kinds[KINDS] = {
    [CORPS] = {"corps", "corps", 'C', .commanded = true, .range = 4},
    [BRIGADE] = {"brigade", "brigade", 'B', .range = 3},
    [CAVALRY] = {"cavalry", "patrol", 'P', .range = 6},
    [MILITIA] = {"militia", "militia garrison", 'M', .range = 0},
    [GUERRILLA] = {"guerrilla", "guerrilla band", 'G', .range = 1},
    [CONVOY] = {"convoy", "convoy", 'W', .range = 3},
};

static int sight(const Scenario *scenario, const Unit *watcher)
{
    const Settings *settings = settings_of(scenario);
    switch (watcher->kind) {
    case CORPS:
        return settings->corps_sight;
    case CAVALRY:
        return settings->patrol_sight;
    case GUERRILLA:
        return settings->band_sight;
    case CONVOY:
        return settings->convoy_sight;
    default:
        return settings->garrison_sight;
    }
}

/* Unless it attacks, a band is seen only by a patrol next to it. */
static bool notices(const Scenario *scenario, const Unit *watcher, const Unit *enemy)
{
    return enemy->kind != GUERRILLA ||
           (watcher->kind == CAVALRY &&
            square_kings(watcher->square, enemy->square) <= settings_of(scenario)->band_spotting);
}

static bool keeps_reserve(const Side *side)
{
    return side->traits[SIDE_SUPPLY] == DOCTRINE_CONVOY;
}

static int gauge(const Scenario *, const Unit *unit, int)
{
    return unit->supply;
}

const RuleSystem napoleonic_rules = {
    .name = "napoleonic",
    .version = 1,
    .wording = {.turn = "day",
                .strength = "men",
                .untroubled = "fed",
                .reach = "in reach of supply",
                .example = "I: MOVE B2 THEN RESUPPLY"},
    .kinds = kinds,
    .kind_count = KINDS,
    .verbs = napoleonic_verbs,
    .verb_count = VERBS,
    .events = napoleonic_events,
    .event_count = EVENTS,
    .phases = phases,
    .phase_count = G_N_ELEMENTS(phases),
    .settings = napoleonic_settings,
    .setting_count = SETTING_COUNT,
    .settings_size = sizeof(Settings),
    .unit_fields = muster_fields,
    .unit_field_count = MUSTER_FIELDS,
    .store_count = 1,
    .side_fields = muster_side_fields,
    .side_field_count = SIDE_FIELDS,
    .keeps_depots = true,
    .gauges = &(const Gauge){"supply", .runs_out = true},
    .gauge_count = 1,
    .unit_size = sizeof(Troops),
    .tabletop_losses = combat_tabletop_losses,
    .tabletop_loss_count = TARGETS,
    .tabletop_note = ("A garrison takes no part in a field battle. If the attacker wins and "
                      "follows into its town, the dice decide the storming."),
    .loss_causes = WORDS("attrition", "battle", "ambush", "surrender"),
    .contact_facts = WORDS("infantry", "cavalry", "men"),
    .muster = muster_unit,
    .set_up = muster_world,
    .amend = muster_amend,
    .settle = muster_settle,
    .code_unit = troops_code,
    .pace = troops_pace,
    .strength = troops_men,
    .gauge = gauge,
    .sight = sight,
    .notices = notices,
    .vet = verbs_vet,
    .imagine = advice_imagine,
    .advise = advice_give,
    .list_fed_squares = advice_list_fed_squares,
    .describe = troops_describe,
    .keeps_reserve = keeps_reserve,
    .caretaker = caretaker_plan,
};
