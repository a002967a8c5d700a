/* Squares, their names and the distances between them. None of this needs a map. */
#pragma once

#include <stdlib.h>

/* No square, town, side or seat. */
enum { NONE = -1 };

/* A row is wider than any map, so a step off one edge never arrives at the other. */
enum { MAP_SIDE_MAX = 1000, SQUARE_ROW_BITS = 10, SQUARE_ROW = 1 << SQUARE_ROW_BITS };

typedef int Square;
typedef enum { NORTH, EAST, SOUTH, WEST, DIRECTIONS } Direction;

static inline Square square_at(int x, int y)
{
    return y * SQUARE_ROW + x;
}

static inline int square_x(Square square)
{
    return square & (SQUARE_ROW - 1);
}

static inline int square_y(Square square)
{
    return square >> SQUARE_ROW_BITS;
}

static inline Square square_step(Square square, Direction direction)
{
    static const int offsets[DIRECTIONS] = {-SQUARE_ROW, 1, SQUARE_ROW, -1};
    return square + offsets[direction];
}

static inline Direction direction_reversed(Direction direction)
{
    return (direction + 2) % DIRECTIONS;
}

/* Distance in orthogonal steps. */
static inline int square_steps(Square a, Square b)
{
    return abs(square_x(a) - square_x(b)) + abs(square_y(a) - square_y(b));
}

/* Distance in king's moves. */
static inline int square_kings(Square a, Square b)
{
    int across = abs(square_x(a) - square_x(b));
    int down = abs(square_y(a) - square_y(b));
    return across > down ? across : down;
}

/* The direction that comes nearest to leading from one square to another. */
static inline Direction square_heading(Square from, Square to)
{
    int across = square_x(to) - square_x(from);
    int down = square_y(to) - square_y(from);
    if (abs(across) >= abs(down))
        return across > 0 ? EAST : WEST;
    return down > 0 ? SOUTH : NORTH;
}

/* A rectangle of squares, with its edges. It may reach beyond the map. */
typedef struct {
    int left, top, right, bottom;
} Region;

#define REGION_NOWHERE                                                                             \
    ((Region){MAP_SIDE_MAX * 4, MAP_SIDE_MAX * 4, -MAP_SIDE_MAX * 3, -MAP_SIDE_MAX * 3})
#define REGION_EVERYWHERE ((Region){0, 0, MAP_SIDE_MAX, MAP_SIDE_MAX})

#define EACH_SQUARE(square, region)                                                                \
    for (Square square = square_at((region).left, (region).top);                                   \
         square_y(square) <= (region).bottom;                                                      \
         square = square_x(square) < (region).right                                                \
                      ? square + 1                                                                 \
                      : square_at((region).left, square_y(square) + 1))

/* Grows it to take in a square. */
void region_add(Region *region, Square square);

/* Whether a square is in it, or at most `margin` king's moves outside. */
static inline bool region_is_near(Region region, Square square, int margin)
{
    return square_x(square) + margin >= region.left && square_x(square) - margin <= region.right &&
           square_y(square) + margin >= region.top && square_y(square) - margin <= region.bottom;
}

/* Returned by value, so `square_name(square).text` lasts to the end of the statement. */
typedef struct {
    char text[16];
} SquareName;

SquareName square_name(Square square);
SquareName square_column_name(int x);

/* Reads "C5", "c05" or "C 5". NONE unless all of `text` is a square of the largest map. */
Square square_parse(const char *text);
