/*
 * A spatial index: what is on or near a square. Its size follows what it holds, not the map, so
 * a forecast for a small army on a large map stays small.
 *
 * Things on one square are visited in the order they were added, whatever else the grid holds.
 */
#pragma once

#include "rules/core/arena.h"
#include "rules/core/square.h"

typedef struct GridEntry {
    Square square;
    void *item;
    struct GridEntry *next;
} GridEntry;

typedef struct {
    Arena *arena;
    GridEntry **buckets;
    int shift;
    int count;
} Grid;

/* A grid that is quickest with about `expected` items, and correct with any number. */
Grid *grid_new(Arena *arena, guint expected);
void grid_add(Grid *grid, Square square, void *item);

/* `item` must be on `square`. */
void grid_remove(Grid *grid, Square square, const void *item);
void grid_move(Grid *grid, Square from, Square to, const void *item);

typedef bool (*GridFilter)(const void *item, const void *context);

/* The accepted item fewest steps from `square`; of equals, the first in reading order. */
void *grid_nearest(const Grid *grid, Square square, GridFilter accept, const void *context);

static inline GridEntry **grid_bucket(const Grid *grid, Square square)
{
    return &grid->buckets[((guint32)square * 0x9E3779B1U) >> grid->shift];
}

/* The first item on `square`, or nullptr. */
static inline void *grid_first(const Grid *grid, Square square)
{
    for (const GridEntry *entry = *grid_bucket(grid, square); entry; entry = entry->next)
        if (entry->square == square)
            return entry->item;
    return nullptr;
}

typedef struct {
    const Grid *grid;
    const GridEntry *next;
    Square square, last;
    int width;
    bool unfinished;
} GridCursor;

static inline GridCursor grid_cursor(const Grid *grid, Square centre, int radius)
{
    int left = MAX(square_x(centre) - radius, 0);
    int right = MIN(square_x(centre) + radius, MAP_SIDE_MAX);
    Square first = square_at(left, MAX(square_y(centre) - radius, 0));
    Square last = square_at(right, square_y(centre) + radius);
    return (GridCursor){grid, *grid_bucket(grid, first), first, last, right - left, true};
}

static inline void *grid_next(GridCursor *cursor)
{
    for (;;) {
        for (const GridEntry *entry = cursor->next; entry; entry = entry->next) {
            if (entry->square == cursor->square) {
                cursor->next = entry->next;
                return entry->item;
            }
        }
        if (cursor->square == cursor->last)
            return nullptr;
        bool row_ends = square_x(cursor->square) == square_x(cursor->last);
        cursor->square += row_ends ? SQUARE_ROW - cursor->width : 1;
        cursor->next = *grid_bucket(cursor->grid, cursor->square);
    }
}

/*
 * Visits the items within `radius` king's moves of a square of the map, in reading order.
 * The body may remove the item that it was given, but no other, and must move nothing.
 */
#define EACH_AROUND(Type, item, grid, centre, radius)                                              \
    for (GridCursor item##_cursor = grid_cursor(grid, centre, radius); item##_cursor.unfinished;   \
         item##_cursor.unfinished = false)                                                         \
        for (Type * item; ((item) = grid_next(&item##_cursor));)

/* Visits the items on one square, which may be off the map, on the same terms. */
#define EACH_AT(Type, item_, grid, square_)                                                        \
    for (const GridEntry *item_##_at = *grid_bucket(grid, square_), *item_##_once = item_##_at;    \
         item_##_once; item_##_once = nullptr)                                                     \
        for (Type * item_; ((item_) = grid_next_at(&item_##_at, square_));)

static inline void *grid_next_at(const GridEntry **next, Square square)
{
    for (const GridEntry *entry = *next; entry; entry = entry->next) {
        if (entry->square == square) {
            *next = entry->next;
            return entry->item;
        }
    }
    return nullptr;
}
