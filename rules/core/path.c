/*
 * A* over arrival times. Costs are small whole numbers, so the open set is a row of buckets, one
 * for each estimate. Taking the newest entry of a bucket first follows one of many equal paths to
 * its end instead of widening them all.
 */
#include "rules/core/path.h"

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
    Open *open; /* entry 0 stands for the end of a bucket */
    int opened, open_room;
    int *buckets; /* by estimate; those from `cleared` on are stale */
    int room, cleared, lowest;
    int waiting;
    int guess; /* at the cost of each step that is still to go */
};

Pathfinder *pathfinder_new(const Map *map)
{
    Pathfinder *paths = g_new0(Pathfinder, 1);
    paths->map = map;
    paths->visits = g_new0(Visit, (size_t)map->width * map->height);
    return paths;
}

void pathfinder_free(Pathfinder *paths)
{
    g_free(paths->open);
    g_free(paths->buckets);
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

/* Guessing the cheapest finds the best path. Guessing the dearest finds one with little search. */
static int guess_step(Pace pace, bool hasty)
{
    if (hasty)
        return 2 * MAX(pace.road, MAX(pace.open, pace.difficult));
    return pace.open ? MIN(pace.road, MIN(pace.open, pace.difficult)) : pace.road;
}

static int *bucket_for(Pathfinder *paths, int estimate)
{
    if (estimate >= paths->room) {
        paths->room = 2 * (estimate + 1);
        paths->buckets = g_renew(int, paths->buckets, paths->room);
    }
    while (paths->cleared <= estimate)
        paths->buckets[paths->cleared++] = 0;
    paths->lowest = MIN(paths->lowest, estimate);
    return &paths->buckets[estimate];
}

static int add_open(Pathfinder *paths, Open entry)
{
    if (paths->opened >= paths->open_room) {
        paths->open_room = 2 * (paths->opened + 1);
        paths->open = g_renew(Open, paths->open, paths->open_room);
    }
    paths->open[paths->opened] = entry;
    return paths->opened++;
}

static inline void open_square(Pathfinder *paths, const PathQuery *query, Square square,
                               int arrival, Direction entered_by)
{
    *visit_of(paths, square) = (Visit){paths->search, arrival, entered_by, false};
    int *bucket = bucket_for(paths, arrival + paths->guess * square_steps(square, query->to));
    *bucket = add_open(paths, (Open){square, *bucket});
    paths->waiting++;
}

static void open_neighbours(Pathfinder *paths, const PathQuery *query, Square square, int now)
{
    int left_today = query->pace.points - now % query->pace.points;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        int cost = map_step_cost(paths->map, query->pace, square, direction);
        if (cost == 0)
            continue;
        Square next = square_step(square, direction);
        const Visit *visit = visit_of(paths, next);
        int arrival = now + cost + (cost > left_today ? left_today : 0);
        bool sooner =
            visit->search != paths->search || (arrival < visit->arrival && !visit->settled);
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
    int uncounted = 0;
    int *effort = query->effort ? query->effort : &uncounted;
    int give_up = *effort > EFFORT_FOR_ANY ? *effort + EFFORT_EASY : G_MAXINT;
    if (!map_connects(paths->map, query->pace, query->from, query->to) ||
        square_steps(query->from, query->to) > give_up - *effort)
        return false;
    paths->guess = guess_step(query->pace, *effort > EFFORT_FOR_BEST);
    paths->search++;
    paths->waiting = paths->cleared = 0;
    paths->lowest = G_MAXINT;
    paths->opened = 1;
    open_square(paths, query, query->from, query->spent, NORTH);

    while (paths->waiting > 0 && *effort < give_up) {
        int *bucket = &paths->buckets[paths->lowest];
        if (*bucket == 0) {
            paths->lowest++;
            continue;
        }
        Open entry = paths->open[*bucket];
        *bucket = entry.next;
        paths->waiting--;
        if (entry.square == query->to) {
            *path = trace_back(paths, query, arena);
            return true;
        }
        Visit *visit = visit_of(paths, entry.square);
        if (!visit->settled) {
            visit->settled = true;
            ++*effort;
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
    paths->opened = 0;
    visit_of(paths, from)->search = ++paths->search;
    add_open(paths, (Open){.square = from});
    for (int i = 0; i < paths->opened; i++) {
        Square square = paths->open[i].square;
        if (!visit(square, context))
            return;
        for (Direction direction = 0; direction < DIRECTIONS; direction++) {
            Square next = square_step(square, direction);
            if (!(map_ground(paths->map, square)->roads & 1U << direction) ||
                visit_of(paths, next)->search == paths->search || barred(obstacles, next))
                continue;
            visit_of(paths, next)->search = paths->search;
            add_open(paths, (Open){.square = next});
        }
    }
}
