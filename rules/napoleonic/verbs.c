#include "rules/napoleonic/verbs.h"

#include "rules/core/declare.h"
#include "rules/core/view.h"
#include "rules/napoleonic/bands.h"

#define DETACHMENTS (SUBJECT(BRIGADE) | SUBJECT(CAVALRY))
#define MINOR_MOVERS (DETACHMENTS | SUBJECT(GUERRILLA) | SUBJECT(CONVOY))
#define EVERYONE (SUBJECT(CORPS) | MINOR_MOVERS | SUBJECT(MILITIA) | SUBJECT_TOWN)

/* clang-format off */
const Verb napoleonic_verbs[VERBS] = {
    [VERB_CORPS_MOVE] = {"MOVE", SUBJECT(CORPS), VERB_MARCHES,
        "March, and stop short of the enemy", .params = {PLACES, OPTION("NO GARRISON")}},
    [VERB_MOVE] = {"MOVE", MINOR_MOVERS, VERB_MARCHES,
        "Go there, and stop short of the enemy", .params = {PLACES}},
    [VERB_ATTACK] = {"ATTACK", SUBJECT(CORPS), VERB_MARCHES,
        "March, and fight what is met", {PLACES, OPTION("NO GARRISON")}, .aggressive = true},
    [VERB_HOLD] = {"HOLD", EVERYONE, VERB_ACTS,
        .help = "Stay, and fight if attacked; a depot sends nothing", .endless = true},
    [VERB_HALT] = {"HALT", SUBJECT(CORPS) | MINOR_MOVERS, VERB_ACTS,
        .help = "Stay, and fall back if attacked", .endless = true},
    [VERB_RESUPPLY] = {"RESUPPLY", SUBJECT(CORPS), VERB_ACTS,
        "Halt for the day and draw supplies",
        .params = {{PARAM_NUMBER, .optional = true}, {PARAM_TOWN, "FROM", .optional = true}}},
    [VERB_DEPOT] = {"DEPOT", SUBJECT(CORPS) | SUBJECT(BRIGADE), VERB_ERRAND,
        .help = "Found a depot in this town, with a brigade to man it"},
    [VERB_GARRISON] = {"GARRISON", SUBJECT(CORPS), VERB_ERRAND,
        .help = "Leave a brigade to hold this town"},
    [VERB_DETACH_PATROL] = {"PATROL", SUBJECT(CORPS), VERB_ERRAND,
        "Detach the cavalry to ride a route", .params = {PLACES}},
    [VERB_PATROL] = {"PATROL", SUBJECT(CAVALRY), VERB_CIRCLES,
        "Ride round these places, day after day", .params = {PLACES}},
    [VERB_RECALL] = {"REJOIN", SUBJECT(CORPS), VERB_ERRAND,
        .help = "Take in detachments here, and recall patrols"},
    [VERB_REJOIN] = {"REJOIN", DETACHMENTS, VERB_ACTS,
        .help = "Go back to its corps"},
    [VERB_RECCE] = {"RECCE", SUBJECT(CORPS) | SUBJECT(CAVALRY), VERB_ERRAND,
        "Scout a place, and count the enemy there", .params = {PLACE}},
    [VERB_SEND] = {"SEND", SUBJECT_TOWN, VERB_ERRAND,
        "Despatch a convoy",
        .params = {{.type = PARAM_NUMBER}, {PARAM_TOWN, .keyword = "TO"}, OPTION("DAILY")}},
    [VERB_AMBUSH] = {"AMBUSH", SUBJECT(GUERRILLA), VERB_ACTS,
        "Lie in wait, and attack a convoy the day after", .params = {PLACE}},
    [VERB_RAID] = {"RAID", SUBJECT(GUERRILLA), VERB_ACTS,
        "Creep up on a depot, and attack it the day after", .params = {{.type = PARAM_TOWN}}},
    [VERB_AUTO] = {"AUTO", EVERYONE, VERB_RESETS,
        .help = "No orders: a corps resupplies if it can, and staff run the rest"},
};
/* clang-format on */

static const Map *map_of(const Proposal *proposal)
{
    return &proposal->view->scenario->map;
}

static Doctrine doctrine(const Proposal *proposal)
{
    return doctrine_of(proposal->view->scenario, proposal->view->audience);
}

/* `sentence` has one %s, for the place. */
#define ABOUT(proposal, sentence, square)                                                          \
    arena_printf((proposal)->arena, sentence,                                                      \
                 map_place_text(map_of(proposal), (proposal)->arena, square))

static const char *vet_corps_march(const Proposal *proposal)
{
    if (proposal->order->flag && doctrine(proposal) == DOCTRINE_CONVOY)
        return "your side must garrison every town that it captures. Leave out NO GARRISON.";
    return nullptr;
}

static const char *vet_band_places(const Proposal *proposal)
{
    const Troops *band = troops_of(proposal->unit);
    for (int i = 0; i < proposal->order->place_count; i++) {
        Square place = proposal->order->places[i];
        if (!band_block_holds(proposal->view->scenario, band, place))
            return ABOUT(proposal, "this band never leaves the squares round %s.", band->centre);
        if (!map_is_dry(map_of(proposal), place))
            return ABOUT(proposal, "%s is water.", place);
    }
    return nullptr;
}

static const char *vet_move(const Proposal *proposal)
{
    if (proposal->unit->kind != GUERRILLA)
        return nullptr;
    if (proposal->order->place_count > 1)
        return "a band moves to one place, which becomes its hideout.";
    return vet_band_places(proposal);
}

static const char *vet_holding(const Proposal *proposal)
{
    if (map_ground(map_of(proposal), proposal->from)->town == NONE)
        return ABOUT(proposal,
                     "this needs a town, and %s is not one. March to a town first, and add this "
                     "order with THEN.",
                     proposal->from);
    if (proposal->order->verb == VERB_DEPOT && doctrine(proposal) == DOCTRINE_LOCAL)
        return "your side keeps no depots: any friendly town feeds it.";
    return nullptr;
}

static const char *vet_cavalry(const Proposal *proposal)
{
    if (proposal->today && troops_of(proposal->unit)->cavalry.count == 0)
        return "this corps has no cavalry with it.";
    return nullptr;
}

static const char *vet_detach_patrol(const Proposal *proposal)
{
    Pace pace = troops_pace(proposal->view->scenario, proposal->unit);
    for (int i = 0; i < proposal->order->place_count; i++)
        if (!map_connects(map_of(proposal), pace, proposal->from, proposal->order->places[i]))
            return ABOUT(proposal, "cavalry cannot reach %s.", proposal->order->places[i]);
    return vet_cavalry(proposal);
}

static const char *vet_rejoin(const Proposal *proposal)
{
    if (army_find_unit(proposal->unit->army, troops_of(proposal->unit)->corps))
        return nullptr;
    return "it has no corps to go back to. A corps on its square can take it in with REJOIN.";
}

static const char *vet_send(const Proposal *proposal)
{
    const Order *order = proposal->order;
    Square to = map_of(proposal)->towns[order->town].square;
    SideId holder = proposal->view->towns[order->town].side;
    if (to == proposal->from)
        return "a depot cannot send to itself.";
    if (!map_connects(map_of(proposal), (Pace){.road = 1}, proposal->from, to))
        return ABOUT(proposal, "convoys keep to roads, and none leads from here to %s.", to);
    if (holder != NONE && holder != proposal->view->audience)
        return ABOUT(proposal, "the enemy holds %s.", to);
    if (order->flag && !proposal->last)
        return "DAILY never ends, so nothing can follow it.";
    return nullptr;
}

static const char *vet_raid(const Proposal *proposal)
{
    const Scenario *scenario = proposal->view->scenario;
    const Troops *band = troops_of(proposal->unit);
    Square town = map_of(proposal)->towns[proposal->order->town].square;
    if (!settings_of(scenario)->raids)
        return "this campaign is played without raids. Use AMBUSH.";
    if (square_kings(town, band->centre) >
        settings_of(scenario)->band_block + settings_of(scenario)->ambush_reach)
        return ABOUT(proposal, "this band never leaves the squares round %s.", band->centre);
    return nullptr;
}

const char *verbs_vet(const Proposal *proposal)
{
    static const char *(*const vets[VERBS])(const Proposal *) = {
        [VERB_CORPS_MOVE] = vet_corps_march,
        [VERB_MOVE] = vet_move,
        [VERB_ATTACK] = vet_corps_march,
        [VERB_DEPOT] = vet_holding,
        [VERB_GARRISON] = vet_holding,
        [VERB_DETACH_PATROL] = vet_detach_patrol,
        [VERB_REJOIN] = vet_rejoin,
        [VERB_RECCE] = vet_cavalry,
        [VERB_SEND] = vet_send,
        [VERB_AMBUSH] = vet_band_places,
        [VERB_RAID] = vet_raid,
    };
    int verb = proposal->order->verb;
    return vets[verb] ? vets[verb](proposal) : nullptr;
}
