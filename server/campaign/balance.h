/* The balance check: caretakers play a scenario, to show who wins and where units run into trouble.
 */
#pragma once

#include "rules/core/world.h"
#include "server/base/text.h"

enum { BALANCE_GAMES = 200 };

typedef struct {
    int played;       /* how many of the games earlier slices have played */
    GTimeSpan length; /* no game is begun after this long, except the first */
    GTimeSpan limit;  /* and it fails if one is still going on after this long */
} BalanceSlice;

/*
 * Plays the next few games, which are those of `etape simulate` with its usual seed. The "sums" of
 * slices add up: "games", "days", "draws", "wins" by side, the games with each unit's "troubles",
 * and how often each of the "squares" saw one.
 */
json_t *balance_play(const World *opening, BalanceSlice slice, GError **error);
