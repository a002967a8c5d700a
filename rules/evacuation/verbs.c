#include "rules/evacuation/verbs.h"

#include "rules/core/declare.h"
#include "rules/core/order_parse.h"
#include "rules/core/view.h"
#include "rules/evacuation/muster.h"

/* clang-format off */
const Verb evacuation_verbs[VERBS] = {
    [VERB_MOVE] = {"MOVE", MOVERS, VERB_MARCHES,
        "Walk or drive there; men may then fire", .params = {PLACES}},
    [VERB_RUN] = {"RUN", FOOT, VERB_MARCHES,
        "Go there at the double, without firing", .params = {PLACES}},
    [VERB_CHARGE] = {"CHARGE", FOOT, VERB_MARCHES,
        "Run, then fight the enemy or take the truck that is reached", {PLACES}, .aggressive = true},
    [VERB_FIRE] = {"FIRE", FIGHTERS, VERB_ACTS,
        "Fire on a square, trucks included, before anyone moves", {PLACE}, .aggressive = true},
    [VERB_LOAD] = {"LOAD", CARRIERS, VERB_ACTS,
        "Take up an internee, chests or jeroboams from here or the next square",
        .params = {{PARAM_CHOICE, .optional = true, .choices = evacuation_assets}}},
    [VERB_UNLOAD] = {"UNLOAD", CARRIERS, VERB_ACTS,
        .help = "Put the load down"},
    [VERB_LEND] = {"LEND", SUBJECT(VAN), VERB_ERRAND,
        "Lend the van to the commander of a place, or else to the commander-in-chief",
        .params = {{PARAM_TOWN, "TO", .optional = true}}},
    [VERB_HOLD] = {"HOLD", MOVERS, VERB_ACTS, .endless = true,
        .help = "Stay, and use no card"},
    [VERB_AUTO] = {"AUTO", MOVERS | SUBJECT(CACHE), VERB_RESETS,
        .help = "No orders: stay, and use a spare card to claim a truck or to fire"},
};
/* clang-format on */

/* With no place named, it is whichever other commander of the side has the most extra cards. */
SeatId evacuation_borrower(const Scenario *scenario, const Unit *van, const Order *order)
{
    SeatId best = NONE;
    for (SeatId id = 0; id < scenario->seat_count; id++) {
        const Seat *seat = &scenario->seats[id];
        if (seat->side != van->army->side || id == van->seat ||
            (order->town != NONE && seat->traits[SEAT_POST] != order->town))
            continue;
        if (best == NONE ||
            seat->traits[SEAT_EXTRA_CARDS] > scenario->seats[best].traits[SEAT_EXTRA_CARDS])
            best = id;
    }
    return best;
}

static const char *vet_lend(const Proposal *proposal)
{
    const Scenario *scenario = proposal->view->scenario;
    TownId town = proposal->order->town;
    if (evacuation_borrower(scenario, proposal->unit, proposal->order) != NONE)
        return nullptr;
    if (town == NONE)
        return "your side has no other commander to lend it to.";
    return arena_printf(proposal->arena, "no other commander of your side has his post at %s.",
                        scenario->map.towns[town].name);
}

const char *evacuation_bars(const Unit *unit, int verb, bool today)
{
    if (today && (verb == VERB_RUN || verb == VERB_CHARGE) && unit_stores(unit) > 0)
        return "a laden section cannot run or charge.";
    if (today && verb == VERB_LOAD && unit->kind == VAN && !element_of(unit)->lent)
        return "a van carries nothing until it is lent.";
    return nullptr;
}

const char *evacuation_vet(const Proposal *proposal)
{
    switch (proposal->order->verb) {
    case VERB_FIRE:
        return order_vet_range(proposal, settings_of(proposal->view->scenario)->range);
    case VERB_LOAD:
        return proposal->unit->kind == SECTION && proposal->order->number == INTERNEES + 1
                   ? "a section never takes an internee. It can LOAD a jeroboam or a chest."
                   : nullptr;
    case VERB_LEND:
        return vet_lend(proposal);
    default:
        return nullptr;
    }
}
