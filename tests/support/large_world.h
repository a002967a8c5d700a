/* A seeded campaign of any size: each side has a block of the map, and marches into its
 * neighbours'. */
#pragma once

#include <jansson.h>

typedef struct {
    int width, sides, corps;
    const char
        *rules;    /* nullptr for Napoleonic; under others, `corps` counts units of every kind */
    int supply;    /* if not 0, what a corps carries; and then no depot is worth the game */
    int alliances; /* if not 0, the "sides" are only seats, shared among this many sides */
} LargeWorld;

/* Side n and its one seat are both called "sn". */
json_t *large_world_scenario(LargeWorld size);

/* Sends each of a side's corps to a place up to 15 squares from its post, and another each day. */
char *large_world_orders(LargeWorld size, int side, int day);
