#include "rules/napoleonic/advice.h"

#include "rules/napoleonic/intelligence.h"

enum { ATTRITION_FORAGED = 1 };

/*
 * A ghost blocks the way like the real thing, but is so weak that any attack on it succeeds.
 * Defeat would cancel the corps' orders, and so hide the hunger that following them would bring.
 */
bool advice_imagine(const View *view, const Contact *contact, Unit *ghost)
{
    TownId town = map_ground(&view->scenario->map, contact->square)->town;
    troops_init(ghost);
    arm_add(&troops_of(ghost)->infantry, 1);
    troops_of(ghost)->centre = contact->square;
    today_of(ghost)->activity = ACTIVITY_HOLD;
    if (troops_can_garrison(ghost))
        return town != NONE && view->towns[town].side == contact->side;
    return contact->kind == CORPS && contact->day == view->day;
}

typedef struct {
    const Intelligence *known;
    const Grid *larders;
    const Unit *corps;
    Source dry[REACH_SQUARES_MAX]; /* those that the forecast found empty when it halted */
    int dry_count;
} Rescue;

static bool can_feed(const void *item, const void *context)
{
    const Town *town = item;
    const Rescue *rescue = context;
    for (int i = 0; i < rescue->dry_count; i++)
        if (rescue->dry[i].town == town->id)
            return false;
    return map_connects(rescue->known->map, troops_pace(rescue->known->scenario, rescue->corps),
                        rescue->corps->square, town->square);
}

/* The nearest town with something in it that a corps on `square` could draw from, or NONE. */
static TownId larder_in_reach(const Rescue *rescue, Square square)
{
    Source sources[REACH_SQUARES_MAX];
    const Town *nearest = grid_nearest(rescue->larders, square, can_feed, rescue);
    if (!nearest || square_steps(nearest->square, square) > rescue->known->settings->supply_reach)
        return NONE;
    for (int i = 0, count = intelligence_sources(rescue->known, square, sources); i < count; i++) {
        const Town *town = &rescue->known->map->towns[sources[i].town];
        if (grid_first(rescue->larders, town->square) && can_feed(town, rescue))
            return town->id;
    }
    return NONE;
}

static void set_advice(Event *warning, EventId kind, int depot, int second, int third)
{
    warning->kind = kind;
    warning->values[0] = depot;
    warning->values[1] = second;
    warning->values[2] = third;
}

/* The last evening of its march on which it is in reach of supplies, with a day left to draw. */
static bool advise_halt(const Rescue *rescue, const Track *track, Event *warning)
{
    int first_day = rescue->known->day;
    for (int day = warning->day; day >= first_day; day--) {
        Square square =
            day > first_day ? track->squares[day - first_day - 1] : rescue->corps->square;
        TownId town = larder_in_reach(rescue, square);
        if (town != NONE) {
            set_advice(warning, EVENT_STARVES_UNLESS_HALTED, town, square, day);
            return true;
        }
    }
    return false;
}

/* The first evening on the way to `town` that it is in reach, if it has the supply to get there. */
static bool advise_march(const Rescue *rescue, const Town *town, Event *warning)
{
    const Intelligence *known = rescue->known;
    PathQuery query = {rescue->corps->square, town->square,
                       .pace = troops_pace(known->scenario, rescue->corps)};
    int days_left = rescue->corps->supply - 1;
    int most_steps = days_left * query.pace.points + known->settings->supply_reach;
    Path path;
    if (square_steps(query.from, query.to) > most_steps ||
        !path_find(known->paths, &query, known->arena, &path))
        return false;
    Square at = query.from;
    for (int days = 1; days <= days_left && path.length > 0; days++) {
        Stage stage;
        path_first_day(known->map, query.pace, at, &path, &stage);
        path.steps += stage.count;
        path.length -= stage.count;
        at = stage.squares[stage.count - 1];
        if (path.length <= known->settings->supply_reach) {
            set_advice(warning, EVENT_STARVES_UNLESS_TURNED, town->id, at, days);
            return true;
        }
    }
    return false;
}

/* Turns the forecast's first day of attrition into a warning that says what to do about it. */
static void advise(Rescue *rescue, Track *track, Event *warning)
{
    if (warning->values[ATTRITION_FORAGED])
        rescue->dry_count = intelligence_sources(rescue->known, warning->square, rescue->dry);
    track->starves = warning->day;
    const Town *nearest = grid_nearest(rescue->larders, rescue->corps->square, can_feed, rescue);
    if (!nearest) {
        set_advice(warning, EVENT_STARVES_NO_DEPOT, 0, 0, 0);
        return;
    }
    if (!advise_halt(rescue, track, warning) && !advise_march(rescue, nearest, warning))
        set_advice(warning, EVENT_STARVES_TOO_FAR, nearest->id,
                   square_steps(nearest->square, rescue->corps->square), 0);
    track->depot = warning->values[0];
}

void advice_give(const View *view, Forecast *forecast, Pathfinder *paths)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) attrition = g_hash_table_new(g_int_hash, g_int_equal);
    const Army *army = view_army(view, view->audience);
    Rescue rescue = {.known = intelligence_new(scratch, view->scenario, view->towns, army,
                                               view->day + 1, paths)};
    rescue.larders = intelligence_larders(rescue.known);
    EACH (Event, warning, forecast->warnings)
        if (warning->kind == EVENT_ATTRITION)
            g_hash_table_insert(attrition, &warning->who.serial, warning);

    EACH (Track, track, forecast->tracks) {
        rescue.corps = army_find_unit(army, track->serial);
        rescue.dry_count = 0;
        Event *warning = g_hash_table_lookup(attrition, &track->serial);
        if (warning) {
            advise(&rescue, track, warning);
            continue;
        }
        const Town *nearest = grid_nearest(rescue.larders, rescue.corps->square, can_feed, &rescue);
        track->depot = nearest ? nearest->id : NONE;
    }
}
