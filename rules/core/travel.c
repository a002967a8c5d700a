/* Dijkstra's search, with a ring of buckets for its queue. */
#include "rules/core/travel.h"

enum { BUCKETS = PACE_POINTS_MAX + 1 };

typedef struct {
    int survey; /* `points` is stale unless this is the current one */
    int points;
} Mark;

struct Travel {
    const Map *map;
    Mark *marks;
    GArray *buckets[BUCKETS]; /* of Squares */
    int survey, budget;
    Pace pace;
    TravelWay way;
    int spread; /* the marks of no more points than this are final */
    guint waiting;
};

Travel *travel_new(Arena *arena, const Map *map, int budget)
{
    Travel *travel = ARENA_NEW(arena, Travel, 1);
    travel->map = map;
    travel->marks = ARENA_NEW(arena, Mark, (size_t)map->width * map->height);
    travel->budget = budget;
    for (int i = 0; i < BUCKETS; i++)
        travel->buckets[i] = arena_own(arena, g_array_new(false, false, sizeof(Square)),
                                       (GDestroyNotify)g_array_unref);
    return travel;
}

static int points_to(const Travel *travel, Square square)
{
    const Mark *mark = &travel->marks[map_index(travel->map, square)];
    return mark->survey == travel->survey ? mark->points : G_MAXINT;
}

static void offer(Travel *travel, Square square, int points)
{
    if (points >= points_to(travel, square))
        return;
    travel->marks[map_index(travel->map, square)] = (Mark){travel->survey, points};
    g_array_append_val(travel->buckets[points % BUCKETS], square);
    travel->waiting++;
    travel->budget--;
}

void travel_begin(Travel *travel, Pace pace, TravelWay way, const GArray *sources)
{
    travel->survey++;
    travel->pace = pace;
    travel->way = way;
    travel->spread = 0;
    travel->waiting = 0;
    for (int i = 0; i < BUCKETS; i++)
        g_array_set_size(travel->buckets[i], 0);
    for (guint i = 0; i < sources->len && !travel_is_spent(travel); i++)
        offer(travel, g_array_index(sources, Square, i), 0);
}

static void spread_from(Travel *travel, Square square)
{
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        Square next = square_step(square, direction);
        if (!map_holds(travel->map, next))
            continue;
        int cost =
            travel->way == TRAVEL_FROM_SOURCES
                ? map_step_cost(travel->map, travel->pace, square, direction)
                : map_step_cost(travel->map, travel->pace, next, direction_reversed(direction));
        if (cost > 0)
            offer(travel, next, travel->spread + cost);
    }
}

int travel_days(Travel *travel, Square square)
{
    while (points_to(travel, square) > travel->spread && travel->waiting > 0 &&
           !travel_is_spent(travel)) {
        GArray *bucket = travel->buckets[travel->spread % BUCKETS];
        for (guint i = 0; i < bucket->len; i++)
            if (points_to(travel, g_array_index(bucket, Square, i)) == travel->spread)
                spread_from(travel, g_array_index(bucket, Square, i));
        travel->waiting -= bucket->len;
        g_array_set_size(bucket, 0);
        travel->spread++;
    }
    int points = travel_is_spent(travel) ? 0 : points_to(travel, square);
    if (points == G_MAXINT)
        return NONE;
    return points == 0 ? 0 : (points - 1) / travel->pace.points + 1;
}

bool travel_is_spent(const Travel *travel)
{
    return travel->budget <= 0;
}
