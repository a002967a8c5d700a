/* Seeded random scenarios and orders, with every kind of unit, doctrine and verb. */
#pragma once

#include "tests/support/game.h"

/* A valid scenario on a map of this width. Side n starts in the nth slice of it. */
json_t *random_scenario_for(const RuleSystem *rules, GRand *random, int width, int sides);

/* The same for the first rule system. */
json_t *random_scenario(GRand *random, int width, int sides);

/* A test over every rule system loops over batches of seeds: several of the first, one of each
 * other. */
int random_batches(void);
const RuleSystem *random_batch_rules(int batch);

/* Whether the reader accepts a scenario. */
bool scenario_is_valid(json_t *scenario);

/* Order lines for some of a seat's units and depots. A few are faulty, as people's are. */
GPtrArray *random_orders(GRand *random, const Game *game, SeatId seat);
