/* Seeded random scenarios and orders, with every kind of unit, doctrine and verb. */
#pragma once

#include "tests/support/game.h"

/* A valid scenario on a map of this width. Side n starts in the nth slice of it. */
json_t *random_scenario(GRand *random, int width, int sides);

/* Order lines for some of a seat's units and depots. A few are faulty, as people's are. */
GPtrArray *random_orders(GRand *random, const Game *game, SeatId seat);
