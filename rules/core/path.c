/*
 * A* over arrival times. Costs are small whole numbers, so the open set is a ring of buckets, one
 * for each estimate. Taking the newest entry of a bucket first follows one of many equal paths to
 * its end instead of widening them all.
 */
#include "rules/core/path.h"

/* A step raises the estimate by at most a night's lost points, its cost and one step's guess. */
enum { BUCKETS = 128 };
G_STATIC_ASSERT(BUCKETS > 3 * PACE_POINTS_MAX);

typedef struct {
    guint32 search; /* the rest is stale unless this is the current search */
    int arrival : 28;
    unsigned entered_by : 3;
    unsigned settled : 1;
} Visit;

typedef struct {
    Square square;
    int next;
} Open;

struct Pathfinder {
    const Map *map;
    Visit *visits;
    guint32 search;
    GArray *open; /* of Open; entry 0 stands for the end of a bucket */
    int buckets[BUCKETS];
    int waiting;
};

Pathfinder *pathfinder_new(const Map *map)
{
    Pathfinder *paths = g_new0(Pathfinder, 1);
    paths->map = map;
    paths->visits = g_new0(Visit, (size_t)map->width * map->height);
    paths->open = g_array_new(false, false, sizeof(Open));
    return paths;
}

void pathfinder_free(Pathfinder *paths)
{
    g_array_unref(paths->open);
    g_free(paths->visits);
    g_free(paths);
}

static Visit *visit_of(const Pathfinder *paths, Square square)
{
    return &paths->visits[map_index(paths->map, square)];
}

static bool barred(Obstacles obstacles, Square square)
{
    return obstacles.bars && obstacles.bars(square, obstacles.context);
}

static int estimate_from(const PathQuery *query, Square square, int arrival)
{
    Pace pace = query->pace;
    int cheapest = pace.open ? MIN(pace.road, MIN(pace.open, pace.difficult)) : pace.road;
    return arrival + cheapest * square_steps(square, query->to);
}

static int arrival_after(Pace pace, int now, int cost)
{
    int left_today = pace.points - now % pace.points;
    return now + cost + (cost > left_today ? left_today : 0);
}

static void open_square(Pathfinder *paths, const PathQuery *query, Square square, int arrival,
                        Direction entered_by)
{
    *visit_of(paths, square) = (Visit){paths->search, arrival, entered_by, false};
    int *bucket = &paths->buckets[estimate_from(query, square, arrival) % BUCKETS];
    Open entry = {square, *bucket};
    *bucket = (int)paths->open->len;
    g_array_append_val(paths->open, entry);
    paths->waiting++;
}

static void open_neighbours(Pathfinder *paths, const PathQuery *query, Square square, int now)
{
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        int cost = map_step_cost(paths->map, query->pace, square, direction);
        if (cost == 0)
            continue;
        Square next = square_step(square, direction);
        const Visit *visit = visit_of(paths, next);
        int arrival = arrival_after(query->pace, now, cost);
        bool sooner = visit->search != paths->search || arrival < visit->arrival;
        if (sooner && !barred(query->obstacles, next))
            open_square(paths, query, next, arrival, direction);
    }
}

static Square step_back(const Pathfinder *paths, Square square)
{
    return square_step(square, direction_reversed(visit_of(paths, square)->entered_by));
}

static Path trace_back(const Pathfinder *paths, const PathQuery *query, Arena *arena)
{
    int length = 0;
    for (Square square = query->to; square != query->from; square = step_back(paths, square))
        length++;
    uint8_t *steps = ARENA_NEW(arena, uint8_t, length);
    Square square = query->to;
    for (int i = length - 1; i >= 0; i--, square = step_back(paths, square))
        steps[i] = visit_of(paths, square)->entered_by;
    return (Path){steps, length, visit_of(paths, query->to)->arrival};
}

bool path_find(Pathfinder *paths, const PathQuery *query, Arena *arena, Path *path)
{
    if (!map_connects(paths->map, query->pace, query->from, query->to))
        return false;
    paths->search++;
    paths->waiting = 0;
    memset(paths->buckets, 0, sizeof paths->buckets);
    g_array_set_size(paths->open, 1);
    open_square(paths, query, query->from, query->spent, NORTH);

    int estimate = estimate_from(query, query->from, query->spent);
    while (paths->waiting > 0) {
        int *bucket = &paths->buckets[estimate % BUCKETS];
        if (*bucket == 0) {
            estimate++;
            continue;
        }
        Open entry = g_array_index(paths->open, Open, *bucket);
        *bucket = entry.next;
        paths->waiting--;
        if (entry.square == query->to) {
            *path = trace_back(paths, query, arena);
            return true;
        }
        Visit *visit = visit_of(paths, entry.square);
        if (!visit->settled) {
            visit->settled = true;
            open_neighbours(paths, query, entry.square, visit->arrival);
        }
    }
    return false;
}

void path_first_day(const Map *map, Pace pace, Square from, const Path *path, Stage *stage)
{
    stage->count = 0;
    for (int spent = 0; stage->count < path->length; stage->count++) {
        Direction direction = path->steps[stage->count];
        spent += map_step_cost(map, pace, from, direction);
        if (spent > pace.points)
            break;
        from = square_step(from, direction);
        stage->squares[stage->count] = from;
        stage->spent[stage->count] = (uint8_t)spent;
    }
}

int path_reach(Pathfinder *paths, Square from, int steps, Obstacles obstacles,
               Square squares[REACH_SQUARES_MAX])
{
    static const Pace any_ground = {1, 1, 1, 1};
    g_assert(steps <= REACH_MAX);
    int count = 0;
    squares[count++] = from;
    *visit_of(paths, from) = (Visit){.search = ++paths->search};
    for (int i = 0; i < count; i++) {
        int distance = visit_of(paths, squares[i])->arrival;
        for (Direction direction = 0; distance < steps && direction < DIRECTIONS; direction++) {
            Square next = square_step(squares[i], direction);
            if (!map_step_cost(paths->map, any_ground, squares[i], direction) ||
                visit_of(paths, next)->search == paths->search || barred(obstacles, next))
                continue;
            *visit_of(paths, next) = (Visit){.search = paths->search, .arrival = distance + 1};
            squares[count++] = next;
        }
    }
    return count;
}

void path_follow_roads(Pathfinder *paths, Square from, Obstacles obstacles,
                       bool (*visit)(Square square, void *context), void *context)
{
    GArray *queue = g_array_set_size(paths->open, 0);
    visit_of(paths, from)->search = ++paths->search;
    g_array_append_val(queue, (Open){.square = from});
    for (guint i = 0; i < queue->len; i++) {
        Square square = g_array_index(queue, Open, i).square;
        if (!visit(square, context))
            return;
        for (Direction direction = 0; direction < DIRECTIONS; direction++) {
            Square next = square_step(square, direction);
            if (!(map_ground(paths->map, square)->roads & 1U << direction) ||
                visit_of(paths, next)->search == paths->search || barred(obstacles, next))
                continue;
            visit_of(paths, next)->search = paths->search;
            g_array_append_val(queue, (Open){.square = next});
        }
    }
}
