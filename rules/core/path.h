/* Path-finding. It reads the map and whatever obstacles the caller names, and nothing else. */
#pragma once

#include "rules/core/map.h"

/* Working memory for searches on one map. Reuse it, on one thread at a time. */
typedef struct Pathfinder Pathfinder;

Pathfinder *pathfinder_new(const Map *map);
void pathfinder_free(Pathfinder *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pathfinder, pathfinder_free)

/* Squares that may not be entered. All zero bars nothing. */
typedef struct {
    bool (*bars)(Square square, const void *context);
    const void *context;
} Obstacles;

typedef struct {
    Square from, to;
    Pace pace;
    int spent; /* points already used on the first day */
    Obstacles obstacles;
    int *effort; /* the squares searched so far for whoever asks, which it adds to; or nullptr */
} PathQuery;

/*
 * So that no sheet can make a day take long. Past the first effort a search makes straight for its
 * goal, and its path may not be the quickest. Past the second it fails unless it is easy.
 */
enum { EFFORT_FOR_BEST = 500'000, EFFORT_FOR_ANY = 1'000'000, EFFORT_EASY = 128 };

typedef struct {
    const uint8_t *steps; /* Directions */
    int length;
    int arrival; /* points from the first dawn, those lost at each nightfall included */
} Path;

/* Finds the path that arrives soonest, given that unspent points are lost each night. */
bool path_find(Pathfinder *paths, const PathQuery *query, Arena *arena, Path *path);

/* The part of a path that fits in one day. */
typedef struct {
    int count;
    Square squares[PACE_POINTS_MAX];
    uint8_t spent[PACE_POINTS_MAX]; /* the points used up on entering each */
} Stage;

void path_first_day(const Map *map, Pace pace, Square from, const Path *path, Stage *stage);

enum { REACH_SQUARES_MAX = 2 * REACH_MAX * (REACH_MAX + 1) + 1 };

/* Fills `squares` with those at most `steps` passable steps from `from`, nearest first. */
int path_reach(Pathfinder *paths, Square from, int steps, Obstacles obstacles,
               Square squares[REACH_SQUARES_MAX]);

/* Visits the squares that roads join to `from`, nearest first, for as long as `visit` says so. */
void path_follow_roads(Pathfinder *paths, Square from, Obstacles obstacles,
                       bool (*visit)(Square square, void *context), void *context);
