#include "rules/evacuation/events.h"

/* clang-format off */
#define CARGO STORE("asset"), NUMBER("count")
#define GOODS "{count:asset}"
#define SHOT NUMBER("roll"), MODIFIER("modifier"), NUMBER("needed")
#define SCORE "rolled {roll}{modifier}, needing {needed}"
#define BOUT NUMBER("roll"), MODIFIER("modifier"), NUMBER("enemy_roll"), MODIFIER("enemy_modifier")
#define ROLLS "{roll}{modifier} against {enemy_roll}{enemy_modifier}"
#define NERVE NUMBER("roll"), MODIFIER("modifier")

const EventKind evacuation_events[EVENTS] = {
    COMMON_EVENT_KINDS,

    /* Orders that came to nothing */
    [EVENT_NO_CARD] = {"no_card", "spent", .trouble = "short of a card", .routine = true,
        .text = "{who} had to wait, because its commander had no card left.",
        .foretold = "{who} will have to wait on {when}: its commander has too few cards."},
    [EVENT_NO_HQ] = {"no_card", "no_hq", .trouble = "short of a card", .urgent = true,
        .text = "{who} stood still, because its commander has no HQ whose card could drive it.",
        .foretold = "{who} will stand still on {when}: its commander has no HQ to drive it."},
    [EVENT_PINNED] = {"order_failed", "suppressed", .trouble = "suppressed", .routine = true,
        .text = "{who} was suppressed, and did nothing.",
        .foretold = "{who} is suppressed, and will do nothing on {when}."},
    [EVENT_LADEN] = {"order_failed", "laden", .urgent = true,
        .text = "{who} was laden, so it only walked.",
        .foretold = "{who} will be laden on {when}, so it will only walk."},
    [EVENT_TOO_JUMPY] = {"order_failed", "jumpy", .urgent = true,
        .text = "{who} was too jumpy to charge or to pick anything up.",
        .foretold = "{who} will be too jumpy on {when} to charge or to pick anything up."},

    /* Cargo */
    [EVENT_LENT] = {"van_lent", .urgent = true,
        .text = "{who} has been lent, and may now carry assets for its new commander."},
    [EVENT_LOADED] = {"loaded", .fields = {CARGO}, .routine = true,
        .text = "{who} took up " GOODS " at {square}."},
    [EVENT_UNLOADED] = {"unloaded", .fields = {CARGO}, .routine = true,
        .text = "{who} put down " GOODS " at {square}."},
    [EVENT_NOTHING_TO_LOAD] = {"order_failed", "nothing_to_load", .urgent = true,
        .text = "{who} found nothing at {square} that it was free to take and had room for.",
        .foretold = "{who} will find nothing of yours to load at {square} on {when}, or have no "
            "room for it."},
    [EVENT_ASSET_TAKEN] = {"asset_taken", .fields = {CARGO}, .urgent = true,
        .text = "{who} lost " GOODS " to the enemy at {square}."},
    [EVENT_DROPPED_IN_FRIGHT] = {"asset_dropped", "morale", .fields = {CARGO}, .urgent = true,
        .text = "{who} dropped " GOODS " at {square}."},
    [EVENT_DROPPED_BY_THE_DEAD] = {"asset_dropped", "killed", .fields = {CARGO}, .urgent = true,
        .text = "{who} left " GOODS " lying at {square}."},
    [EVENT_SPILT_FROM_WRECK] = {"asset_dropped", "wreck", .fields = {CARGO}, .urgent = true,
        .text = "{who} spilt " GOODS " at {square}."},
    [EVENT_EVACUATED] = {"evacuated", .fields = {CARGO, NUMBER("points")},
        .text = "{who} got " GOODS " away from {square}, for {points:point|points}."},
    [EVENT_EXIT_CLOSED] = {"exit_closed", .urgent = true,
        .text = "{who} could get nothing away from {square}, which your side does not hold.",
        .foretold = "{who} will get nothing away from {square} on {when}, unless your side takes "
            "it."},
    [EVENT_AIRLIFT] = {"airlift", .witnesses = WITNESS_ALL, .who = "side",
        .fields = {NUMBER("total")},
        .headline = "An aircraft leaves {square}",
        .text = "An aircraft left {square}, and {who} has now got {total:point|points} away."},

    /* Fire */
    [EVENT_FIRE_HIT] = {"fire", "hit", WITNESS_BOTH, .whom = "target",
        .fields = {SHOT, NUMBER("killed")},
        .text = "{who} fired on {whom} at {square}, and hit {killed:man|men}: " SCORE "."},
    [EVENT_FIRE_MISSED] = {"fire", "missed", WITNESS_BOTH, .whom = "target",
        .fields = {SHOT}, .routine = true,
        .text = "{who} fired on {whom} at {square}, in vain: " SCORE "."},
    [EVENT_WRECKED] = {"fire", "wrecked", WITNESS_BOTH, .whom = "target",
        .fields = {SHOT}, .urgent = true,
        .text = "{who} shot up {whom} at {square}: " SCORE "."},
    [EVENT_NO_TARGET] = {"no_target", .routine = true,
        .text = "{who} found nobody at {square} to fire on."},

    /* Melee and capture */
    [EVENT_MELEE_WON] = {"melee", "won", WITNESS_BOTH, .whom = "enemy",
        .fields = {BOUT, NUMBER("killed")},
        .text = "{who} charged {whom} at {square}, and cut down {killed:man|men}: " ROLLS "."},
    [EVENT_MELEE_LOST] = {"melee", "lost", WITNESS_BOTH, .whom = "enemy",
        .fields = {BOUT, NUMBER("killed")},
        .text = "{who} charged {whom} at {square}, and lost {killed:man|men}: " ROLLS "."},
    [EVENT_MELEE_DRAWN] = {"melee", "drawn", WITNESS_BOTH, .whom = "enemy", .fields = {BOUT},
        .text = "{who} charged {whom} at {square}, and neither gave way: " ROLLS "."},
    [EVENT_GUARDS_KILLED] = {"guards_fight", "killed", WITNESS_BOTH, .whom = "enemy",
        .fields = {BOUT, NUMBER("killed")}, .urgent = true,
        .text = "{who} killed the {killed:guard|guards} of {whom} at {square}: " ROLLS "."},
    [EVENT_GUARDS_HELD] = {"guards_fight", "held", WITNESS_BOTH, .whom = "enemy",
        .fields = {BOUT, NUMBER("killed")}, .urgent = true,
        .text = "{who} was beaten off by the guards of {whom} at {square}, and lost "
            "{killed:man|men}: " ROLLS "."},
    [EVENT_TOO_FEW_TO_GUARD] = {"order_failed", "too_few_men", .urgent = true,
        .text = "{who} has too few men to guard the internees at {square}, and let them be."},
    [EVENT_TRUCK_CLAIMED] = {"truck_captured", "unguarded", WITNESS_BOTH, .whom = "truck",
        .fields = {NUMBER("spaces")}, .urgent = true,
        .text = "{who} claimed {whom} at {square}, with {spaces:space|spaces} of cargo."},
    [EVENT_TRUCK_STORMED] = {"truck_captured", "guarded", WITNESS_BOTH, .whom = "truck",
        .fields = {NUMBER("spaces")}, .urgent = true,
        .text = "{who} took {whom} at {square}, with {spaces:space|spaces} of cargo."},
    [EVENT_CACHE_CAPTURED] = {"cache_captured", .witnesses = WITNESS_BOTH, .whom = "cache",
        .fields = {NUMBER("spaces")}, .urgent = true,
        .text = "{who} took {whom} at {square}, with {spaces:space|spaces} of cargo."},
    [EVENT_WIPED_OUT] = {"wiped_out", .urgent = true,
        .text = "{who} has no men left."},

    /* Morale */
    [EVENT_STEADY] = {"morale", "steady", .fields = {NERVE}, .routine = true,
        .text = "{who} kept its nerve, on a roll of {roll}{modifier}."},
    [EVENT_JUMPY] = {"morale", "jumpy", .fields = {NERVE}, .urgent = true,
        .text = "{who} is jumpy, on a roll of {roll}{modifier}."},
    [EVENT_SUPPRESSED] = {"morale", "suppressed", .fields = {NERVE}, .urgent = true,
        .text = "{who} is suppressed, on a roll of {roll}{modifier}."},
    [EVENT_RALLIED] = {"rally", "rallied", .fields = {NUMBER("roll"), NUMBER("needed")},
        .routine = true,
        .text = "{who} rallied a step: rolled {roll}, needing {needed}."},
    [EVENT_STILL_SHAKEN] = {"rally", "failed", .fields = {NUMBER("roll"), NUMBER("needed")},
        .routine = true,
        .text = "{who} failed to rally: rolled {roll}, needing {needed}."},
};
/* clang-format on */
