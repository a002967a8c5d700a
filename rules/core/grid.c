#include "rules/core/grid.h"

enum { HASH_BITS = 32, BUCKETS_AN_ITEM = 4 };

Grid *grid_new(Arena *arena, guint expected)
{
    int bits = (int)g_bit_storage((gulong)(expected + 2) * BUCKETS_AN_ITEM);
    Grid *grid = ARENA_NEW(arena, Grid, 1);
    grid->arena = arena;
    grid->buckets = ARENA_NEW(arena, GridEntry *, 1U << bits);
    grid->shift = HASH_BITS - bits;
    return grid;
}

static void attach(Grid *grid, GridEntry *entry, Square square)
{
    GridEntry **link = grid_bucket(grid, square);
    while (*link)
        link = &(*link)->next;
    entry->square = square;
    entry->next = nullptr;
    *link = entry;
    grid->count++;
}

static GridEntry *detach(Grid *grid, Square square, const void *item)
{
    GridEntry **link = grid_bucket(grid, square);
    while ((*link)->item != item || (*link)->square != square)
        link = &(*link)->next;
    GridEntry *entry = *link;
    *link = entry->next;
    grid->count--;
    return entry;
}

void grid_add(Grid *grid, Square square, void *item)
{
    GridEntry *entry = ARENA_NEW(grid->arena, GridEntry, 1);
    entry->item = item;
    attach(grid, entry, square);
}

void grid_remove(Grid *grid, Square square, const void *item)
{
    detach(grid, square, item);
}

void grid_move(Grid *grid, Square from, Square to, const void *item)
{
    attach(grid, detach(grid, from, item), to);
}

typedef struct {
    Square centre;
    GridFilter accept;
    const void *context;
    const GridEntry *best;
} Search;

static void consider(Search *search, const GridEntry *entry)
{
    if (search->best) {
        int farther = square_steps(entry->square, search->centre) -
                      square_steps(search->best->square, search->centre);
        if (farther > 0 || (farther == 0 && entry->square >= search->best->square))
            return;
    }
    if (!search->accept || search->accept(entry->item, search->context))
        search->best = entry;
}

static void search_square(const Grid *grid, Search *search, int x, int y)
{
    if (x < 0 || x >= MAP_SIDE_MAX || y < 0)
        return;
    Square square = square_at(x, y);
    for (const GridEntry *entry = *grid_bucket(grid, square); entry; entry = entry->next)
        if (entry->square == square)
            consider(search, entry);
}

void *grid_nearest(const Grid *grid, Square square, GridFilter accept, const void *context)
{
    Search search = {square, accept, context, nullptr};
    int buckets = 1 << (HASH_BITS - grid->shift);

    /* Widening rings win while they have covered fewer squares than a full scan has buckets. */
    for (int ring = 0; 2 * ring * ring < buckets; ring++) {
        for (int down = -ring; down <= ring; down++) {
            int across = ring - ABS(down);
            search_square(grid, &search, square_x(square) - across, square_y(square) + down);
            if (across > 0)
                search_square(grid, &search, square_x(square) + across, square_y(square) + down);
        }
        if (search.best)
            return search.best->item;
    }
    for (int i = 0; i < buckets; i++)
        for (const GridEntry *entry = grid->buckets[i]; entry; entry = entry->next)
            consider(&search, entry);
    return search.best ? search.best->item : nullptr;
}
