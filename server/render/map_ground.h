/* The layers of a map that lie under the counters: ground, rivers, roads, reach and fog. */
#pragma once

#include "server/render/fields.h"

/* The side of a square, and the border that holds the rulers, in SVG units. */
enum { MAP_CELL = 40, MAP_BORDER = 20 };

static inline int map_centre_x(Square square)
{
    return square_x(square) * MAP_CELL + MAP_CELL / 2;
}

static inline int map_centre_y(Square square)
{
    return square_y(square) * MAP_CELL + MAP_CELL / 2;
}

/* The edges of a region, in SVG units. */
static inline Region map_frame(Region region)
{
    return (Region){region.left * MAP_CELL, region.top * MAP_CELL, (region.right + 1) * MAP_CELL,
                    (region.bottom + 1) * MAP_CELL};
}

#define MAP_WATER "#8fb4c4"
#define MAP_ROAD "#8a5a2b"
#define MAP_FOG "fill=\"#4a4030\" fill-opacity=\".2\""
#define MAP_REACH                                                                                  \
    "fill=\"none\" stroke=\"#4d7a35\" stroke-width=\"1.5\" stroke-dasharray=\"1 4\" "              \
    "stroke-linecap=\"round\""

/* The patterns that the layers, and the legend, refer to. */
void map_append_patterns(GString *out);

/* Draws the squares of `window`, with a border of rulers round them. */
void map_append_ground(GString *out, const Map *map, Region window);

/* For a side's report: where it can draw supplies, and what it cannot see. */
void map_append_knowledge(GString *out, const json_t *report, const Map *map, Region window);
