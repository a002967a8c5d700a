/* The ground: terrain, roads and towns. Everyone knows it, and it never changes. */
#pragma once

#include "rules/core/arena.h"
#include "rules/core/square.h"

#include <stdint.h>

typedef int TownId;

typedef enum { TERRAIN_OPEN, TERRAIN_DIFFICULT, TERRAIN_WATER } Terrain;
#define TERRAIN_SYMBOLS ".^~"

/* The most fields that a rule system can declare for a town, for a side, or for a seat. */
enum { TRAITS_MAX = 4 };

typedef struct {
    TownId id;
    const char *name;
    const char *key; /* the folded name */
    Square square;
    int traits[TRAITS_MAX];
} Town;

typedef enum { GOING_NONE, GOING_ROAD, GOING_OPEN, GOING_DIFFICULT, GOINGS } Going;

typedef struct {
    uint8_t terrain;
    uint8_t roads;  /* bit d is set when a road leaves in Direction d */
    uint8_t goings; /* two bits for each Direction: the Going of a step that way */
    TownId town;
    int land;    /* shared by all the squares that can be walked between */
    int network; /* shared by all the squares that roads join */
} Ground;

typedef struct {
    int width, height;
    Ground *ground;
    Town *towns;
    int town_count;
    GHashTable *towns_by_key; /* names and aliases */
} Map;

/* How a unit moves: its points a day, and the points a square. 0 is impassable. */
typedef struct {
    int points;
    int road, open, difficult;
} Pace;

enum { PACE_POINTS_MAX = 24 };

/* A pace at which no square costs more than a whole day, so that any land can be crossed. */
Pace pace_within(int points, int road, int open, int difficult);

static inline bool map_holds(const Map *map, Square square)
{
    return square >= 0 && square_x(square) < map->width && square_y(square) < map->height;
}

static inline int map_index(const Map *map, Square square)
{
    return square_y(square) * map->width + square_x(square);
}

static inline Ground *map_ground(const Map *map, Square square)
{
    return &map->ground[map_index(map, square)];
}

enum { REACH_MAX = 12, AROUND_SQUARES_MAX = (2 * REACH_MAX + 1) * (2 * REACH_MAX + 1) };

/* Fills `squares` with those within `radius` king's moves, in reading order. */
int map_around(const Map *map, Square centre, int radius, Square squares[AROUND_SQUARES_MAX]);

/* The points that one step costs, or 0 if it cannot be taken. */
static inline int map_step_cost(const Map *map, Pace pace, Square from, Direction direction)
{
    const int costs[GOINGS] = {0, pace.road, pace.open, pace.difficult};
    int cost = costs[map_ground(map, from)->goings >> 2 * direction & (GOINGS - 1)];
    return cost <= pace.points ? cost : 0;
}

/* Whether a unit can stand here: dry land or a bridge. */
bool map_is_dry(const Map *map, Square square);

/* Whether land, or for a pace that needs one a road, leads from one square to the other. */
bool map_connects(const Map *map, Pace pace, Square from, Square to);

/* The part of the map that is at most `margin` squares from a region, which must touch it. */
Region map_clip(const Map *map, Region region, int margin);

static inline Region map_region(const Map *map)
{
    return map_clip(map, REGION_EVERYWHERE, 0);
}

/* So many columns and rows, or all that the map has, as nearly centred on `focus` as can be. */
Region map_window(const Map *map, Square focus, int columns, int rows);

/*
 * The far end of the straight road that starts at `from` in this direction, or NONE if none does.
 * Roads are cut off at the edges of `within`.
 */
Square map_road_end(const Map *map, Region within, Square from, Direction direction);

/* Works out what connects to what. Call it once, when the terrain and roads are in place. */
void map_survey(Map *map);

/*
 * The square that a person means by `text`, a town or a square. If there is none, returns NONE and
 * sets `fault` to a sentence that says why. Only with `suggest` is a likely town searched for.
 */
Square map_find_place(const Map *map, Arena *arena, const char *text, bool suggest,
                      const char **fault);

/* Appends "Úbeda (H2)" for a town and "H3" for anywhere else. */
void map_append_place(GString *out, const Map *map, Square square);
const char *map_place_text(const Map *map, Arena *arena, Square square);
