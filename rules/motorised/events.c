#include "rules/motorised/events.h"

/* clang-format off */
#define SHOT NUMBER("roll"), MODIFIER("modifier"), NUMBER("needed")
#define SCORE "rolled {roll}{modifier}, needing {needed}"
#define MISSED_AGAIN .again = "More shots missed there: {roll}{modifier}."
#define HAUL NUMBER("ammo"), NUMBER("fuel")

const EventKind motorised_events[EVENTS] = {
    COMMON_EVENT_KINDS,

    /* Ammunition and fuel */
    [EVENT_AMMO_SPENT] = {"ammo_spent", .routine = true,
        .fields = {NUMBER("fired")},
        .text = "{who} fired with {fired:platoon|platoons}, and spent a load of ammunition."},
    [EVENT_FUEL_SPENT] = {"fuel_spent", .routine = true,
        .text = "{who} emptied a fuel truck."},
    [EVENT_OUT_OF_AMMO] = {"out_of_ammo", .urgent = true, .trouble = "out of ammunition",
        .text = "{who} has no ammunition in reach at {square}.",
        .foretold = "{who} will have no ammunition in reach after {when}, at {square}."},
    [EVENT_OUT_OF_FUEL] = {"out_of_fuel", .urgent = true, .trouble = "out of fuel",
        .text = "{who} has no fuel in reach at {square}.",
        .foretold = "{who} will have no fuel in reach after {when}, at {square}."},
    [EVENT_RUNNING_DRY] = {"no_fuel", .routine = true,
        .fields = {NUMBER("roll"), MODIFIER("modifier"), NUMBER("platoons")},
        .text = "{who} had no fuel. It rolled {roll}{modifier}, so {platoons:vehicle platoon|"
            "vehicle platoons} could move or pivot."},
    [EVENT_FIRE_LIMITED] = {"no_ammo", "limited", .routine = true,
        .fields = {NUMBER("fired")},
        .text = "{who} had no ammunition, so only {fired:platoon|platoons} fired."},
    [EVENT_GUNS_SILENT] = {"no_ammo", "silent", .urgent = true,
        .text = "{who} had no ammunition, so its guns were silent.",
        .foretold = "{who} will have no ammunition for its guns on {when}."},

    /* Resupply */
    [EVENT_TRUCK_RETURNED] = {"truck_returned", .routine = true,
        .fields = {STORE("load")},
        .text = "{who} has a load of {load} on its way from {square}."},
    [EVENT_TRUCK_ROLLED_BACK] = {"truck_returned", .routine = true,
        .fields = {STORE("load"), NUMBER("roll"), NUMBER("needed")},
        .text = "{who} has a load of {load} on its way from {square}: rolled {roll}, needing "
            "{needed}."},
    [EVENT_TRUCK_DELAYED] = {"truck_delayed", "depot", .routine = true,
        .fields = {STORE("load"), NUMBER("roll"), NUMBER("needed")},
        .text = "{who} still has a load of {load} at the depot: rolled {roll}, needing "
            "{needed}."},
    [EVENT_TRUCK_CUT_OFF] = {"truck_delayed", "cut_off", .routine = true,
        .fields = {STORE("load")},
        .text = "{who} has no open baseline or dump from which to get more {load}."},
    [EVENT_TRUCK_ARRIVED] = {"truck_arrived", .routine = true,
        .fields = {STORE("load"), NUMBER("loads")},
        .text = "{who} was joined by {loads:load|loads} of {load}."},

    /* Orders */
    [EVENT_JOINED] = {"joined", .whom = "battalion",
        .text = "{who} now goes with {whom}."},
    [EVENT_NOBODY_TO_JOIN] = {"order_failed", "no_battalion", .urgent = true,
        .text = "{who} found no battalion to join at {square}.",
        .foretold = "{who} will find no battalion to join at {square} on {when}."},
    [EVENT_PIVOTED] = {"pivot", .routine = true,
        .text = "{who} turned towards {square}."},

    /* Fire */
    [EVENT_SHOT_HIT] = {"fire", "hit", WITNESS_BOTH, .whom = "target", .fields = {SHOT},
        .urgent = true,
        .text = "{who} knocked out {whom} at {square}: " SCORE "."},
    [EVENT_SHOT_MISSED] = {"fire", "missed", WITNESS_BOTH, .whom = "target", .fields = {SHOT},
        .routine = true,
        MISSED_AGAIN,
        .text = "{who} missed {whom} at {square}: " SCORE "."},

    /* Those who are shelled do not see the guns, so each side has its own event. */
    [EVENT_SHELL_HIT] = {"shelling", "hit", .whom = "target", .fields = {SHOT},
        .text = "{who} shelled and knocked out {whom} at {square}: " SCORE "."},
    [EVENT_SHELL_MISSED] = {"shelling", "missed", .whom = "target", .fields = {SHOT},
        .routine = true,
        MISSED_AGAIN,
        .text = "{who} shelled {whom} at {square}, in vain: " SCORE "."},
    [EVENT_SHELLED_NOTHING] = {"shelling", "no_target", .routine = true,
        .text = "{who} shelled {square}, and found nothing there to hit."},
    [EVENT_HIT_BY_SHELL] = {"shelled", "hit", .fields = {SHOT}, .urgent = true,
        .text = "{who} was knocked out by shellfire at {square}: the guns " SCORE "."},
    [EVENT_MISSED_BY_SHELL] = {"shelled", "missed", .fields = {SHOT}, .routine = true,
        MISSED_AGAIN,
        .text = "{who} came through shellfire at {square}: the guns " SCORE "."},
    [EVENT_LOST_ON_TABLE] = {"tabletop_loss",
        .text = "{who} was knocked out at {square}, in the battle on the table."},
    [EVENT_REPULSED] = {"repulsed", .urgent = true,
        .text = "{who} lost the battle on the table, and its orders have lapsed."},

    /* Morale */
    [EVENT_STOOD_FIRM] = {"morale", "stood", .urgent = true,
        .fields = {NUMBER("roll"), NUMBER("needed"), NUMBER("platoons")},
        .text = "{who} is down to {platoons:platoon|platoons}, but stood firm: rolled {roll}, "
            "needing {needed}."},
    [EVENT_BROKE] = {"morale", "broke", .urgent = true,
        .fields = {NUMBER("roll"), NUMBER("needed"), NUMBER("platoons")},
        .text = "{who} was down to {platoons:platoon|platoons}, and broke: rolled {roll}, needing "
            "{needed}."},
    [EVENT_WIPED_OUT] = {"morale", "wiped_out", .urgent = true,
        .text = "{who} lost its last platoon at {square}, and is no more."},
    [EVENT_LEADERLESS] = {"scattered",
        .text = "{who} scattered at {square}, with its battalion gone."},

    /* Stores that are overrun */
    [EVENT_STORES_CAPTURED] = {"stores_captured", .witnesses = WITNESS_BOTH, .whom = "stores",
        .fields = {HAUL, SHOT}, .urgent = true,
        .text = "{who} captured {whom} at {square}, with {ammo} of ammunition and {fuel} of fuel: "
            SCORE "."},
    [EVENT_CAPTURE_FAILED] = {"stores_destroyed", "capture_failed", WITNESS_BOTH, .whom = "stores",
        .fields = {HAUL, SHOT}, .urgent = true,
        .text = "{who} tried to take {whom} at {square}, which went up in flames: " SCORE "."},
    [EVENT_STORES_DESTROYED] = {"stores_destroyed", "overrun", WITNESS_BOTH, .whom = "stores",
        .fields = {HAUL}, .urgent = true,
        .text = "{who} overran and destroyed {whom} at {square}."},

    /* Air drops */
    [EVENT_DROP_LANDED] = {"air_drop", "landed", .routine = true,
        .fields = {NUMBER("roll")},
        .text = "{who} gathered a pallet dropped at {square}: {roll} was rolled for drift."},
    [EVENT_DROP_DRIVEN_OFF] = {"air_drop", "driven_off", .urgent = true,
        .fields = {NUMBER("roll"), NUMBER("needed")},
        .text = "A transport for {who} was driven off from {square} by flak, which rolled {roll}, "
            "needing {needed}."},
    [EVENT_DROP_LOST] = {"air_drop", "lost", .urgent = true,
        .fields = {NUMBER("roll")},
        .text = "A pallet for {who} fell among the enemy at {square}: {roll} was rolled for "
            "drift."},
    [EVENT_FLAK_FIRED] = {"flak",
        .fields = {NUMBER("roll"), NUMBER("needed")},
        .text = "{who} fired at a transport over {square}: rolled {roll}, needing {needed}."},

    /* Hits that cost stores one load */
    [EVENT_SHOT_HIT_STORES] = {"fire", "hit", WITNESS_BOTH, .whom = "target", .fields = {SHOT},
        .text = "{who} destroyed one load from {whom} at {square}: " SCORE "."},
    [EVENT_SHELL_HIT_STORES] = {"shelling", "hit", .whom = "target", .fields = {SHOT},
        .text = "{who} shelled {whom} at {square}, and destroyed one load: " SCORE "."},
    [EVENT_STORES_HIT_BY_SHELL] = {"shelled", "hit", .fields = {SHOT},
        .text = "{who} lost one load to shellfire at {square}: the guns " SCORE "."},
};
/* clang-format on */
