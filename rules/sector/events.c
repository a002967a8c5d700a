#include "rules/sector/events.h"

/* clang-format off */
#define BLOW NUMBER("die"), NUMBER("roll"), NUMBER("damage"), NUMBER("defence")
#define DICE "D{die} rolled {roll}, for damage {damage} against defence {defence}"

const EventKind sector_events[EVENTS] = {
    COMMON_EVENT_KINDS,

    /* Supply and command */
    [EVENT_UNSUPPLIED] = {"unsupplied", .urgent = true, .trouble = "unsupplied",
        .fields = {NUMBER("group")},
        .text = "{who} is out of supply at {square}, in a group of size {group}. It cannot attack "
            "or defend.",
        .foretold = "{who} will be out of supply at {square} after {when}: no logistics unit of "
            "size {group} or more is in reach, and no city supplies it."},
    [EVENT_NO_HQ] = {"disorganised", "no_hq", .urgent = true, .trouble = "disorganised",
        .text = "{who} is disorganised at {square}, with no HQ in reach.",
        .foretold = "{who} will be disorganised at {square} after {when}, with no HQ in reach."},
    [EVENT_HQ_FULL] = {"disorganised", "hq_full", .urgent = true, .trouble = "disorganised",
        .text = "{who} is disorganised at {square}: no HQ in reach has room for it.",
        .foretold = "{who} will be disorganised at {square} after {when}: no HQ in reach has room "
            "for it. PRIORITY decides who is left out."},
    [EVENT_RESUPPLIED] = {"supplied", .routine = true,
        .text = "{who} is back in supply."},
    [EVENT_REORGANISED] = {"in_command", .routine = true,
        .text = "{who} is back under command."},

    /* Orders that came to nothing */
    [EVENT_PINNED] = {"order_failed", "suppressed", .routine = true,
        .text = "{who} was suppressed, and could not move.",
        .foretold = "{who} is suppressed, and will not move on {when}."},
    [EVENT_CANNOT_ATTACK] = {"order_failed", "unsupplied", .urgent = true,
        .text = "{who} was out of supply, and could not attack.",
        .foretold = "{who} will be out of supply on {when}, and unable to attack."},
    [EVENT_FIRED_ALREADY] = {"order_failed", "once_a_turn", .urgent = true,
        .text = "{who} fires once a turn, so it left {square} alone.",
        .foretold = "{who} fires once a turn, so it will leave {square} alone on {when}."},
    [EVENT_NO_AIRFIELD] = {"order_failed", "no_airfield", .urgent = true,
        .text = "{who} did not fly: your side holds no airfield within range of {square}.",
        .foretold = "{who} will have no airfield within range of {square} on {when}."},

    /* Attacks */
    [EVENT_ATTACK_DESTROYED] = {"land_attack", "destroyed", WITNESS_BOTH, .whom = "target",
        .fields = {BLOW}, .urgent = true,
        .text = "{who} attacked and destroyed {whom} at {square}: " DICE "."},
    [EVENT_ATTACK_FAILED] = {"land_attack", "failed", WITNESS_BOTH, .whom = "target",
        .fields = {BLOW},
        .text = "{who} attacked {whom} at {square}, in vain: " DICE "."},
    [EVENT_SHELLING_DESTROYED] = {"artillery_attack", "destroyed", WITNESS_BOTH, .whom = "target",
        .fields = {BLOW, NUMBER("effect_roll")}, .urgent = true,
        .text = "{who} shelled and destroyed {whom} at {square}: " DICE ", and then a "
            "{effect_roll}."},
    [EVENT_SHELLING_SUPPRESSED] = {"artillery_attack", "suppressed", WITNESS_BOTH, .whom = "target",
        .fields = {BLOW, NUMBER("effect_roll")}, .urgent = true,
        .text = "{who} shelled and suppressed {whom} at {square}: " DICE ", and then a "
            "{effect_roll}."},
    [EVENT_SHELLING_FAILED] = {"artillery_attack", "failed", WITNESS_BOTH, .whom = "target",
        .fields = {BLOW},
        .text = "{who} shelled {whom} at {square}, in vain: " DICE "."},
    [EVENT_SHELLED_NOTHING] = {"no_target", "artillery", .routine = true,
        .text = "{who} found nothing at {square} that it could shell."},

    /* The target of a strike does not learn where the helicopters are based, so each side has its
     * own event. */
    [EVENT_STRIKE_DESTROYED] = {"helicopter_attack", "destroyed", .whom = "target",
        .fields = {BLOW}, .urgent = true,
        .text = "{who} struck and destroyed {whom} at {square}: " DICE "."},
    [EVENT_STRIKE_FAILED] = {"helicopter_attack", "failed", .whom = "target",
        .fields = {BLOW},
        .text = "{who} struck at {whom} at {square}, in vain: " DICE "."},
    [EVENT_STRUCK_NOTHING] = {"no_target", "helicopter", .routine = true,
        .text = "{who} found no ground unit at {square}, and flew home."},
    [EVENT_LOST_TO_STRIKE] = {"struck", "destroyed", .urgent = true,
        .fields = {BLOW},
        .text = "{who} was destroyed by helicopters at {square}: " DICE "."},
    [EVENT_SURVIVED_STRIKE] = {"struck", "survived",
        .fields = {BLOW},
        .text = "{who} came through a helicopter attack at {square}: " DICE "."},
    [EVENT_HELICOPTER_LOST] = {"helicopter_lost", .urgent = true,
        .fields = {NUMBER("roll"), NUMBER("risk")},
        .text = "{who} was lost over {square}: D100 rolled {roll}, against a risk of {risk}."},
    [EVENT_HELICOPTER_BACK] = {"helicopter_returned", .routine = true,
        .fields = {NUMBER("roll"), NUMBER("risk")},
        .text = "{who} came home: D100 rolled {roll}, against a risk of {risk}."},
};
/* clang-format on */
