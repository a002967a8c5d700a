#include "rules/napoleonic/events.h"

#define NUMBER(name)                                                                               \
    {                                                                                              \
        name, VALUE_NUMBER                                                                         \
    }
#define MODIFIER(name)                                                                             \
    {                                                                                              \
        name, VALUE_MODIFIER                                                                       \
    }
#define SQUARE(name)                                                                               \
    {                                                                                              \
        name, VALUE_SQUARE                                                                         \
    }
#define TOWN(name)                                                                                 \
    {                                                                                              \
        name, VALUE_TOWN                                                                           \
    }

#define STARVES "{who} will start losing men on day {day}, at {square}. "

/* clang-format off */
const EventKind napoleonic_events[EVENTS] = {
    /* Detachments */
    [EVENT_DEPOT_FOUNDED] = {"depot_founded",
        .text = "{who} founded a depot at {square}."},
    [EVENT_GARRISON_LEFT] = {"garrison_detached", .whom = "garrison", .routine = true,
        .text = "{who} left a brigade to hold {square}."},
    [EVENT_PATROL_SENT] = {"patrol_detached", .whom = "patrol",
        .text = "{who} sent its cavalry out on patrol."},
    [EVENT_REJOINED] = {"rejoined", .whom = "detachment",
        .text = "{who} was joined by {whom} at {square}."},
    [EVENT_NOT_IN_TOWN] = {"order_failed", "no_town", .urgent = true,
        .text = "{who} could not detach a brigade at {square}, which is not a town.",
        .foretold = "{who} will not be in a town on day {day}, so it cannot detach a brigade."},
    [EVENT_LAST_BRIGADE] = {"order_failed", "last_brigade", .urgent = true,
        .text = "{who} has only one infantry brigade, and left none at {square}.",
        .foretold = "{who} will have no brigade to spare for {square} on day {day}."},
    [EVENT_NO_CAVALRY] = {"order_failed", "no_cavalry", .urgent = true,
        .text = "{who} has no cavalry to send out.",
        .foretold = "{who} will have no cavalry to send out on day {day}."},
    [EVENT_NOBODY_TO_REJOIN] = {"order_failed", "nobody_to_rejoin", .urgent = true,
        .text = "{who} had no detachment that was free to rejoin it.",
        .foretold = "{who} will have no detachment that is free to rejoin it on day {day}."},
    [EVENT_GARRISON_MUST_STAY] = {"order_failed", "compulsory_garrison", .urgent = true,
        .text = "{who} stayed at {square}: your side must keep a brigade in every town.",
        .foretold = "{who} cannot leave {square} on day {day}: your side must keep a brigade "
            "there."},
    [EVENT_PATROL_MUST_STAY] = {"order_failed", "compulsory_patrol", .urgent = true,
        .text = "{who} stayed out: each army must keep cavalry on patrol.",
        .foretold = "{who} cannot rejoin on day {day}: each army must keep cavalry on patrol."},

    /* Marches */
    [EVENT_MARCHED] = {"march", "under_way", .routine = true,
        .fields = {SQUARE("from")},
        .text = "{who} went from {from} to {square}."},
    [EVENT_ARRIVED] = {"march", "arrived", .routine = true,
        .fields = {SQUARE("from")},
        .text = "{who} went from {from} and arrived at {square}."},
    [EVENT_STOPPED_BY_ENEMY] = {"march_stopped", "enemy", .whom = "enemy", .urgent = true,
        .text = "{who} stopped at {square}, short of {whom}.",
        .foretold = "{who} will stop at {square} on day {day}, short of {whom}, if that stays "
            "put. Only a corps on ATTACK goes on."},
    [EVENT_STOPPED_BY_FRIEND] = {"march_stopped", "crowded", .whom = "friend", .routine = true,
        .text = "{who} stopped at {square}, because {whom} has the square ahead."},
    [EVENT_STUCK_BEHIND_FRIEND] = {"march_stopped", "blocked", .whom = "friend", .urgent = true,
        .routine = true,
        .text = "{who} could not leave {square}, because {whom} has the square ahead.",
        .foretold = "{who} will be stuck at {square} on day {day} behind {whom}: two corps cannot "
            "stop on one square."},
    [EVENT_CLOSED_UP] = {"march_ended", .whom = "friend", .routine = true,
        .text = "{who} is as near to {whom} as it can get, so its march is over."},
    [EVENT_RIGHT_OF_WAY] = {"right_of_way", .witnesses = WITNESS_BOTH, .who = "winner",
        .routine = true,
        .whom = "loser",
        .fields = {NUMBER("roll"), NUMBER("loser_roll")},
        .text = "{who} and {whom} both made for {square}. The first won the way, by a roll of "
            "{roll} against {loser_roll}."},
    [EVENT_FELL_BACK] = {"fell_back", .whom = "enemy", .urgent = true,
        .fields = {SQUARE("from")},
        .text = "{who} fell back from {from} to {square} before {whom}."},
    [EVENT_ADVANCED] = {"advanced", .routine = true,
        .text = "{who} advanced into {square}."},
    [EVENT_SLIPPED_AWAY] = {"slipped_away", .who = "band", .whom = "enemy",
        .text = "{who} slipped away to {square}, unseen by {whom}."},
    [EVENT_SURRENDERED] = {"surrender", .witnesses = WITNESS_BOTH, .whom = "captor", .urgent = true,
        .text = "{who} surrendered to {whom} at {square}."},
    [EVENT_TOO_HUNGRY] = {"order_failed", "too_hungry", .urgent = true,
        .text = "{who} has no supply and cannot attack, so it only marched.",
        .foretold = "{who} will have no supply on day {day}, so its ATTACK will be a MOVE."},

    /* Convoys */
    [EVENT_CONVOY_SENT] = {"convoy_sent", .routine = true, .who = "convoy",
        .fields = {NUMBER("supplies"), TOWN("to")},
        .text = "{who} left {square} for {to} with {supplies:supply|supplies}."},
    [EVENT_SENT_SHORT] = {"order_failed", "short_of_stock", .who = "side", .urgent = true,
        .fields = {NUMBER("supplies"), NUMBER("ordered")},
        .text = "{square} had only {supplies} of the {ordered:supply|supplies} that it was to "
            "send.",
        .foretold = "{square} will have only {supplies} of the {ordered:supply|supplies} that it "
            "is to send on day {day}."},
    [EVENT_SEND_CANCELLED] = {"order_failed", "town_lost", .who = "side", .urgent = true,
        .fields = {TOWN("to")},
        .text = "{square} has stopped sending to {to}, which the enemy holds."},
    [EVENT_CONVOY_TURNED] = {"convoy_turned", .who = "convoy",
        .fields = {TOWN("to")},
        .text = "{who} turned for {to}."},
    [EVENT_CONVOY_UNLOADED] = {"convoy_unloaded", .who = "convoy",
        .fields = {NUMBER("supplies")},
        .text = "{who} unloaded {supplies:supply|supplies} at {square}."},
    [EVENT_CONVOY_WAITS] = {"convoy_waiting", .who = "convoy", .urgent = true,
        .text = "{who} is waiting at {square}, which has no depot to take its load."},
    [EVENT_CONVOY_TAKEN] = {"convoy_captured", .witnesses = WITNESS_BOTH, .whom = "convoy",
        .urgent = true,
        .fields = {NUMBER("supplies")},
        .text = "{who} overran {whom} at {square}. Of its {supplies:supply|supplies}, what "
            "could not be carried was burnt."},

    /* Guerrillas */
    [EVENT_BAND_IN_PLACE] = {"band_in_place", .who = "band",
        .text = "{who} lies in wait at {square}, and will attack tomorrow."},
    [EVENT_BAND_SHORT] = {"band_in_place", "short", .who = "band",
        .fields = {SQUARE("place")},
        .text = "{who} could not reach {place} in a day. It lies in wait at {square}.",
        .foretold = "{who} cannot reach {place} in a day, and will lie in wait at {square}."},
    [EVENT_BAND_WENT_HOME] = {"band_home", .who = "band", .routine = true,
        .text = "{who} stole across country to {square}."},
    [EVENT_BAND_RESTED] = {"band_rested", .who = "band", .routine = true,
        .text = "{who} has rested, and is ready again."},
    [EVENT_NOTHING_CAME] = {"cycle_spent", "no_target", .who = "band",
        .text = "{who} waited at {square}, but found nothing to attack."},
    [EVENT_GUARDED] = {"cycle_spent", "guarded", .who = "band", .whom = "enemy",
        .text = "{who} dared not attack at {square}, with {whom} so near."},
    [EVENT_AMBUSH_REPULSED] = {"ambush", "repulsed", .witnesses = WITNESS_BOTH, .who = "band",
        .whom = "convoy", .urgent = true,
        .fields = {NUMBER("roll"), MODIFIER("modifier"), NUMBER("supplies"), NUMBER("men")},
        .mark = "ambush",
        .text = "{who} ambushed {whom} near {square}. Roll {roll}{modifier}: it was beaten "
            "off, and lost {men} men."},
    [EVENT_AMBUSH_FAILED] = {"ambush", "failed", .witnesses = WITNESS_BOTH, .who = "band",
        .whom = "convoy", .urgent = true,
        .fields = {NUMBER("roll"), MODIFIER("modifier"), NUMBER("supplies"), NUMBER("men")},
        .mark = "ambush",
        .text = "{who} ambushed {whom} near {square}. Roll {roll}{modifier}: the convoy got "
            "through."},
    [EVENT_AMBUSH_CAPTURED] = {"ambush", "captured", .witnesses = WITNESS_BOTH, .who = "band",
        .whom = "convoy", .urgent = true,
        .fields = {NUMBER("roll"), MODIFIER("modifier"), NUMBER("supplies"), NUMBER("men")},
        .mark = "ambush",
        .text = "{who} ambushed {whom} near {square}. Roll {roll}{modifier}: it captured "
            "{supplies:supply|supplies}, and the escort lost {men} men."},
    [EVENT_RAID_REPULSED] = {"raid", "repulsed", .witnesses = WITNESS_BOTH, .who = "band",
        .whom = "garrison", .urgent = true,
        .fields = {NUMBER("roll"), MODIFIER("modifier"), NUMBER("supplies"), NUMBER("men")},
        .mark = "ambush",
        .text = "{who} raided the depot at {square}. Roll {roll}{modifier}: it was beaten "
            "off, and lost {men} men."},
    [EVENT_RAID_FAILED] = {"raid", "failed", .witnesses = WITNESS_BOTH, .who = "band",
        .whom = "garrison", .urgent = true,
        .fields = {NUMBER("roll"), MODIFIER("modifier"), NUMBER("supplies"), NUMBER("men")},
        .mark = "ambush",
        .text = "{who} raided the depot at {square}. Roll {roll}{modifier}: the garrison held "
            "it."},
    [EVENT_RAID_CAPTURED] = {"raid", "captured", .witnesses = WITNESS_BOTH, .who = "band",
        .whom = "garrison", .urgent = true,
        .fields = {NUMBER("roll"), MODIFIER("modifier"), NUMBER("supplies"), NUMBER("men")},
        .mark = "ambush",
        .text = "{who} raided the depot at {square}. Roll {roll}{modifier}: it carried off "
            "{supplies:supply|supplies}, and the garrison lost {men} men."},
    [EVENT_TURNED_GUERRILLA] = {"turned_guerrilla", .urgent = true,
        .fields = {TOWN("town")},
        .text = "{who} was driven from {town}, and has taken to the country at {square}."},
    [EVENT_TURNED_MILITIA] = {"turned_militia",
        .text = "{who} has come in to garrison {square} again."},

    /* Scouting */
    [EVENT_RECCE_TOO_FAR] = {"order_failed", "too_far", .urgent = true,
        .fields = {NUMBER("range")},
        .text = "{who} was more than {range:square|squares} from {square}, too far to scout "
            "it.",
        .foretold = "{who} will be more than {range:square|squares} from {square} on day {day}, "
            "too far to scout it."},
    [EVENT_RECCE_EMPTY] = {"recce", "empty", .routine = true,
        .text = "{who} scouted {square}, and found no enemy corps."},
    [EVENT_RECCE_WON] = {"recce", "won", .witnesses = WITNESS_BOTH, .whom = "enemy",
        .routine = true,
        .fields = {NUMBER("roll"), NUMBER("screen_roll")},
        .text = "Scouts from {who} won a skirmish with {whom} at {square}, {roll} against "
            "{screen_roll}, and counted its brigades."},
    [EVENT_RECCE_LOST] = {"recce", "lost", .witnesses = WITNESS_BOTH, .whom = "enemy",
        .routine = true,
        .fields = {NUMBER("roll"), NUMBER("screen_roll")},
        .text = "Scouts from {who} were driven off by {whom} at {square}, {roll} against "
            "{screen_roll}."},
    [EVENT_RECCE_UNOPPOSED] = {"recce", "unopposed", .witnesses = WITNESS_BOTH, .whom = "enemy",
        .routine = true,
        .text = "Scouts from {who} counted the brigades of {whom} at {square}, which had no "
            "cavalry to stop them."},

    /* Battles */
    [EVENT_BATTLE] = {"battle", .witnesses = WITNESS_ALL, .who = "winner", .whom = "loser",
        .headline = "{who} wins the field at {square}", .mark = "battle",
        .chronicle = "The armies met at {places}, and by evening {whom} had given up the field to "
            "{who}.",
        .text = "{who} defeated {whom} in battle at {square}."},
    [EVENT_STORM_WON] = {"storm", "taken", .witnesses = WITNESS_ALL, .who = "attacker",
        .whom = "defender",
        .headline = "{square} is stormed", .mark = "battle",
        .chronicle = "{who} sent its columns against {places}, and the defenders could not hold the "
            "walls.",
        .text = "{who} stormed {square}."},
    [EVENT_STORM_LOST] = {"storm", "repulsed", .witnesses = WITNESS_ALL, .who = "attacker",
        .whom = "defender",
        .headline = "{square} holds out", .mark = "battle",
        .chronicle = "An assault by {who} was thrown back from the walls of {places}.",
        .text = "{who} assaulted {square}, and was thrown back."},
    [EVENT_COMBAT_DICE] = {"battle_dice", .witnesses = WITNESS_BOTH, .who = "winner",
        .whom = "loser",
        .fields = {NUMBER("winner_roll"), MODIFIER("winner_modifier"), NUMBER("loser_roll"),
            MODIFIER("loser_modifier"), NUMBER("losses_roll")},
        .text = "At {square}, {who} rolled {winner_roll}{winner_modifier} and {whom} "
            "{loser_roll}{loser_modifier}, counting odds and ground. The roll for losses was "
            "{losses_roll}."},
    [EVENT_FOUGHT_AND_WON] = {"fought", "won", .routine = true,
        .fields = {NUMBER("men")},
        .text = "{who} won the fight at {square}, and lost {men} men."},
    [EVENT_FOUGHT_AND_LOST] = {"fought", "lost", .urgent = true,
        .fields = {NUMBER("men")},
        .text = "{who} was beaten at {square}, and lost {men} men. Its orders are cancelled."},
    [EVENT_JOINED_AND_LOST] = {"fought", "lost", .urgent = true,
        .fields = {NUMBER("men")},
        .text = "{who} shared in the defeat at {square}, and its orders are cancelled."},
    [EVENT_JOINED_AND_WON] = {"fought", "won", .routine = true,
        .fields = {NUMBER("men")},
        .text = "{who} shared in the victory at {square}."},
    [EVENT_GUNS_LOST] = {"guns_lost", .routine = true,
        .fields = {NUMBER("guns")},
        .text = "{who} left {guns:gun|guns} on the field."},
    [EVENT_FORESTALLED] = {"order_failed", "forestalled", .urgent = true,
        .text = "{who} made no attack from {square}: another fight had reached its enemy first."},
    [EVENT_TRAPPED] = {"trapped", .urgent = true,
        .fields = {NUMBER("men")},
        .text = "{who} had nowhere to fall back to, and lost {men} more men."},
    [EVENT_DISBANDED] = {"disbanded", .urgent = true,
        .fields = {NUMBER("men")},
        .text = "{who} has no brigades left, and was disbanded at {square}."},

    /* Towns and supply */
    [EVENT_TOWN_OCCUPIED] = {"town_taken", "neutral", .witnesses = WITNESS_ALL, .who = "side",
        .fields = {TOWN("town")},
        .headline = "{who} enters {town}",
        .chronicle = "The troops of {who} have marched unopposed into {places}.",
        .text = "{who} occupied {square}."},
    [EVENT_TOWN_CAPTURED] = {"town_taken", "enemy", .witnesses = WITNESS_ALL, .who = "side",
        .whom = "from",
        .fields = {TOWN("town")},
        .headline = "{town} falls to {who}",
        .chronicle = "The colours of {who} now fly over {places}, lately held by {whom}.",
        .text = "{who} took {square} from {whom}."},
    [EVENT_STOCK_TAKEN] = {"stock_captured", .routine = true,
        .fields = {NUMBER("supplies")},
        .text = "{who} found {supplies:supply|supplies} in {square}."},
    [EVENT_DEPOT_LOST] = {"depot_lost", .who = "side", .urgent = true,
        .fields = {NUMBER("supplies")},
        .text = "The depot at {square} is lost, with {supplies:supply|supplies}."},
    [EVENT_TOPPED_UP] = {"supplies_arrived", "top_up", .who = "side",
        .fields = {NUMBER("supplies")},
        .text = "{supplies:supply|supplies} reached the main depot at {square}."},
    [EVENT_RELEASED] = {"supplies_arrived", "release", .who = "side",
        .fields = {NUMBER("supplies")},
        .text = "The reserve released {supplies:supply|supplies} to {square}."},
    [EVENT_MADE_GOOD] = {"supplies_arrived", "made_good", .who = "side",
        .fields = {NUMBER("supplies")},
        .text = "The reserve made good {supplies:supply|supplies} that guerrillas had taken."},
    [EVENT_RELEASE_LOST] = {"release_lost", .who = "side", .urgent = true,
        .fields = {NUMBER("supplies")},
        .text = "{supplies:supply|supplies} from the reserve had no main depot to go to, and "
            "went to waste."},
    [EVENT_RESERVE_EMPTY] = {"reserve_empty", .who = "side", .urgent = true,
        .text = "The reserve is empty, which ends the campaign.",
        .foretold = "The reserve will be empty on day {day}, which ends the campaign. Each supply "
            "that guerrillas take brings that nearer."},
    [EVENT_DREW] = {"resupply", .routine = true,
        .fields = {NUMBER("supplies"), TOWN("town")},
        .text = "{who} drew {supplies:supply|supplies} from {town}."},
    [EVENT_NO_DEPOT_IN_REACH] = {"resupply_failed", "out_of_reach", .urgent = true,
        .text = "{who} halted at {square}, but had nowhere in reach to draw from.",
        .foretold = "{who} will have nowhere in reach to draw from when it halts at {square} on "
            "day {day}."},
    [EVENT_DEPOTS_DRY] = {"resupply_failed", "no_stock", .urgent = true,
        .text = "{who} halted at {square}, but the depots in reach were empty.",
        .foretold = "{who} will find the depots empty when it halts at {square} on day {day}."},
    [EVENT_DRAW_INTERRUPTED] = {"resupply_failed", "attacked", .urgent = true,
        .text = "{who} had to fight, and drew nothing."},
    [EVENT_ATTRITION] = {"attrition", .urgent = true,
        .fields = {NUMBER("men"), NUMBER("foraged")},
        .text = "{who} has nothing to eat at {square}, and lost {men} men.",
        .foretold = "{who} will lose men on day {day}."},
    [EVENT_REGROUPED] = {"regrouped", .routine = true,
        .fields = {NUMBER("men")},
        .text = "{men} stragglers came back to {who}."},

    /* What a forecast makes of attrition */
    [EVENT_STARVES_UNLESS_HALTED] = {"starvation", "halt",
        .fields = {TOWN("depot"), SQUARE("halt_at")},
        .foretold = STARVES "{depot} would save it, if it stayed to RESUPPLY."},
    [EVENT_STARVES_UNLESS_TURNED] = {"starvation", "march",
        .fields = {TOWN("depot"), SQUARE("halt_at")},
        .foretold = STARVES
            "{depot} would save it, with the order MOVE {halt_at} THEN RESUPPLY."},
    [EVENT_STARVES_SHARING] = {"starvation", "short_of_stock",
        .fields = {TOWN("depot"), SQUARE("halt_at")},
        .foretold = STARVES
            "By halting at {halt_at} it could draw from {depot}, but there is too little for "
            "every corps near there."},
    [EVENT_STARVES_REGARDLESS] = {"starvation", "out_of_reach",
        .fields = {TOWN("depot")},
        .foretold = STARVES
            "The nearest supplies are at {depot}, but it cannot get to them in time."},
    [EVENT_STARVES_NO_DEPOT] = {"starvation", "no_depot",
        .foretold = STARVES
            "No town that it can reach has supplies for it."},

    /* The end */
    [EVENT_VICTORY] = {"campaign_ended", "victory", .witnesses = WITNESS_ALL, .who = "winner",
        .headline = "Victory for {who}",
        .text = "The campaign is over. {who} has won."},
    [EVENT_DECISIVE_VICTORY] = {"campaign_ended", "decisive", .witnesses = WITNESS_ALL,
        .who = "winner",
        .headline = "A decisive victory for {who}",
        .text = "The campaign is over. {who} has won a decisive victory."},
    [EVENT_DRAW] = {"campaign_ended", "draw", .witnesses = WITNESS_ALL, .who = "winner",
        .headline = "The campaign ends in a draw",
        .text = "The campaign is over, and drawn."},
};
/* clang-format on */
