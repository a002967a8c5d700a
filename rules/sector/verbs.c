#include "rules/sector/verbs.h"

#include "rules/core/declare.h"
#include "rules/core/order_parse.h"
#include "rules/core/view.h"
#include "rules/sector/forces.h"

/* clang-format off */
const Verb sector_verbs[VERBS] = {
    [VERB_MOVE] = {"MOVE", ALL_KINDS, VERB_MARCHES,
        "Go there, and attack nobody", .params = {PLACES}},
    [VERB_ATTACK] = {"ATTACK", LINE_TROOPS, VERB_MARCHES,
        "Advance, and attack an enemy in the next sector", {PLACES}, .aggressive = true},
    [VERB_FIRE] = {"FIRE", SUBJECT(ARTILLERY), VERB_ERRAND,
        "Shell a sector, before anyone moves", {PLACE}, .aggressive = true},
    [VERB_STRIKE] = {"STRIKE", SUBJECT(HELICOPTER), VERB_ACTS,
        "Attack a sector near one of your airfields", {PLACE}, .aggressive = true},
    [VERB_HOLD] = {"HOLD", ALL_KINDS, VERB_ACTS, .endless = true,
        .help = "Stay, and attack any enemy in the next sector; guns keep silent"},
    [VERB_PRIORITY] = {"PRIORITY", ALL_KINDS & ~SUBJECT(HQ), VERB_ERRAND,
        "Set its claim on a crowded HQ, from 1 (first) to 9", .params = {{.type = PARAM_NUMBER}}},
    [VERB_AUTO] = {"AUTO", ALL_KINDS, VERB_RESETS,
        .help = "No orders: as HOLD, but guns fire at the nearest enemy"},
};
/* clang-format on */

static const char *vet_strike(const Proposal *proposal)
{
    const View *view = proposal->view;
    Square target = proposal->order->places[0];
    if (!proposal->today ||
        sector_within_air_cover(view->scenario, view->towns, view->audience, target))
        return nullptr;
    return arena_printf(proposal->arena, "your side holds no airfield within %d sectors of %s.",
                        settings_of(view->scenario)->helicopter_range,
                        map_place_text(&view->scenario->map, proposal->arena, target));
}

const char *sector_bars(const Unit *unit, int verb, bool)
{
    bool marches = sector_verbs[verb].role == VERB_MARCHES;
    return marches && formation_of(unit)->profile.move == 0 ? "it has no movement points."
                                                            : nullptr;
}

const char *sector_vet(const Proposal *proposal)
{
    switch (proposal->order->verb) {

    case VERB_FIRE:
        return order_vet_range(proposal, settings_of(proposal->view->scenario)->artillery_range);
    case VERB_STRIKE:
        return vet_strike(proposal);
    case VERB_PRIORITY:
        return proposal->order->number <= PRIORITY_LAST ? nullptr : "a priority is from 1 to 9.";
    default:
        return nullptr;
    }
}
