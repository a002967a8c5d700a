/*
 * The events that rule systems share, most of which the core records for them. Each system's table
 * of events opens with COMMON_EVENT_KINDS, and numbers its own from COMMON_EVENTS.
 */
#pragma once

#include "rules/core/declare.h"

enum {
    EVENT_MARCHED,
    EVENT_ARRIVED,
    EVENT_BLOCKED,
    EVENT_RIGHT_OF_WAY,
    EVENT_OUT_OF_RANGE,
    EVENT_FIGHTING,
    EVENT_TOWN_OCCUPIED,
    EVENT_TOWN_CAPTURED,
    EVENT_VICTORY,
    EVENT_DECISIVE_VICTORY,
    EVENT_DRAW,
    COMMON_EVENTS
};

/* clang-format off */
#define COMMON_EVENT_KINDS                                                                         \
    [EVENT_MARCHED] = {"march", "under_way", .routine = true,                                      \
        .fields = {SQUARE("from")},                                                                \
        .text = "{who} went from {from} to {square}."},                                            \
    [EVENT_ARRIVED] = {"march", "arrived", .routine = true,                                        \
        .fields = {SQUARE("from")},                                                                \
        .text = "{who} went from {from} and arrived at {square}."},                                \
    [EVENT_BLOCKED] = {"march_stopped", "barred", .whom = "enemy", .routine = true,                \
        .text = "{who} stopped at {square}, where {whom} bars the way.",                           \
        .foretold = "{who} will stop at {square} on {when}, short of {whom}, if that stays put."}, \
    [EVENT_RIGHT_OF_WAY] = {"right_of_way", .witnesses = WITNESS_BOTH, .who = "winner",            \
        .whom = "loser", .routine = true,                                                          \
        .fields = {NUMBER("roll"), NUMBER("loser_roll")},                                          \
        .text = "{who} and {whom} both made for {square}. The first won the way, by a roll of "    \
            "{roll} against {loser_roll}."},                                                       \
    [EVENT_OUT_OF_RANGE] = {"order_failed", "out_of_range", .urgent = true,                        \
        .text = "{who} did not fire, because {square} was out of range.",                          \
        .foretold = "{who} will be out of range of {square} on {when}."},                          \
    [EVENT_FIGHTING] = {"fighting", .witnesses = WITNESS_ALL, .who = "side", .whom = "against",    \
        .mark = "battle",                                                                          \
        .headline = "Fighting at {square}",                                                        \
        .chronicle = "The forces of {whom} have suffered at the hands of {who} at {places}.",      \
        .text = "{who} inflicted losses on {whom} at {square}."},                                  \
    [EVENT_TOWN_OCCUPIED] = {"town_taken", "neutral", .witnesses = WITNESS_ALL, .who = "side",     \
        .fields = {TOWN("town")},                                                                  \
        .headline = "{who} enters {town}",                                                         \
        .chronicle = "The troops of {who} have marched unopposed into {places}.",                  \
        .text = "{who} occupied {square}."},                                                       \
    [EVENT_TOWN_CAPTURED] = {"town_taken", "enemy", .witnesses = WITNESS_ALL, .who = "side",       \
        .whom = "from",                                                                            \
        .fields = {TOWN("town")},                                                                  \
        .headline = "{town} falls to {who}",                                                       \
        .chronicle = "The colours of {who} now fly over {places}, lately held by {whom}.",         \
        .text = "{who} took {square} from {whom}."},                                               \
    [EVENT_VICTORY] = {"campaign_ended", "victory", .witnesses = WITNESS_ALL, .who = "winner",     \
        .headline = "Victory for {who}",                                                           \
        .text = "The campaign is over. {who} has won."},                                           \
    [EVENT_DECISIVE_VICTORY] = {"campaign_ended", "decisive", .witnesses = WITNESS_ALL,            \
        .who = "winner",                                                                           \
        .headline = "A decisive victory for {who}",                                                \
        .text = "The campaign is over. {who} has won a decisive victory."},                        \
    [EVENT_DRAW] = {"campaign_ended", "draw", .witnesses = WITNESS_ALL, .who = "winner",           \
        .headline = "The campaign ends in a draw",                                                 \
        .text = "The campaign is over, and drawn."}
/* clang-format on */
