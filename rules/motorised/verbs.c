#include "rules/motorised/verbs.h"

#include "rules/core/declare.h"
#include "rules/core/order_parse.h"
#include "rules/core/view.h"
#include "rules/motorised/forces.h"

#define MOVERS (TROOPS | TRANSPORT)

/* clang-format off */
const Verb motorised_verbs[VERBS] = {
    [VERB_MOVE] = {"MOVE", MOVERS, VERB_MARCHES,
        "Go there; platoons that move do not fire", .params = {PLACES}},
    [VERB_ATTACK] = {"ATTACK", SUBJECT(BATTALION) | ASSAULT_TROOPS, VERB_MARCHES,
        "Advance firing, and destroy any stores reached, or try to CAPTURE them",
        {PLACES, OPTION("CAPTURE")}, .aggressive = true},
    [VERB_SHELL] = {"SHELL", SUBJECT(BATTALION) | SUBJECT(BATTERY), VERB_ACTS,
        "Artillery fires on a square, before anyone moves, FOR so many turns",
        .params = {PLACE, {PARAM_NUMBER, "FOR", .optional = true}}},
    [VERB_PIVOT] = {"PIVOT", TROOPS & ~SUBJECT(INFANTRY), VERB_ACTS,
        "Turn the vehicles to face a place, which burns fuel", .params = {PLACE}},
    [VERB_HOLD] = {"HOLD", ALL_KINDS, VERB_ACTS, .endless = true,
        .help = "Stay, and fire at whatever comes in range"},
    [VERB_FIRE] = {"FIRE", SUBJECT(BATTALION), VERB_ERRAND,
        "From now on let all its platoons fire, or at most n of them",
        .params = {{PARAM_NUMBER, .optional = true}}},
    [VERB_CEASEFIRE] = {"CEASEFIRE", SUBJECT(BATTALION), VERB_ERRAND,
        .help = "From now on let none fire"},
    [VERB_JOIN] = {"JOIN", PLATOONS | TRANSPORT, VERB_ERRAND,
        "From now on go with the battalion that is at this place", .params = {PLACE}},
    [VERB_AUTO] = {"AUTO", ALL_KINDS, VERB_RESETS,
        .help = "No orders: a battalion holds, and its platoons and trucks follow it"},
};
/* clang-format on */

const char *motorised_bars(const Unit *unit, int verb, bool)
{
    if (unit->kind != BATTALION)
        return nullptr;
    bool guns = element_of(unit)->arm == ARM_ARTILLERY;
    if (verb == VERB_SHELL && !guns)
        return "this is not an artillery battalion.";
    if (verb == VERB_ATTACK && guns)
        return "an artillery battalion does not ATTACK.";
    return nullptr;
}

/* A battalion's batteries may stand nearer the target than its command does. */
const char *motorised_vet(const Proposal *proposal)
{
    if (proposal->order->verb != VERB_SHELL || proposal->unit->kind != BATTERY)
        return nullptr;
    return order_vet_range(proposal, settings_of(proposal->view->scenario)->battery.range);
}
