/* Random forces for any rule system, made from what its table declares and nothing else. */
#pragma once

#include "tests/support/game.h"

/* Keeps a random scenario's map, sides and seats, and makes the rest anew for these rules. */
void random_refit(json_t *scenario, const RuleSystem *rules, GRand *random);

/* Sets some of a scenario's settings to their least, their most, or a little over their least. */
void random_settings(json_t *scenario, const RuleSystem *rules, GRand *random);
