#include "rules/napoleonic/advice.h"

#include "rules/core/forecast.h"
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

/* One corps that will starve, and the square where it might halt instead. */
typedef struct {
    const Intelligence *known;
    const Grid *larders;
    const Unit *corps;
    Track *track;
    Event *warning;
    const Source *dry; /* those that the forecast found empty when it halted */
    int dry_count;
    Square halt; /* or NONE */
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

static const Town *nearest_larder(const Rescue *rescue, Square square)
{
    return grid_nearest(rescue->larders, square, can_feed, rescue);
}

/* Settles on `square` if no other corps will be there, and there is something in reach to draw. */
static bool try_halt(Rescue *rescue, Grid *taken, Square square)
{
    Source sources[REACH_SQUARES_MAX];
    if (grid_first(taken, square) || square_steps(nearest_larder(rescue, square)->square, square) >
                                         rescue->known->settings->supply_reach)
        return false;
    for (int i = 0, count = intelligence_sources(rescue->known, square, sources); i < count; i++) {
        const Town *town = &rescue->known->map->towns[sources[i].town];
        if (grid_first(rescue->larders, town->square) && can_feed(town, rescue)) {
            rescue->halt = square;
            rescue->track->depot = town->id;
            grid_add(taken, square, rescue);
            return true;
        }
    }
    return false;
}

/* The last evening of its march on which it is in reach, or else the first square that is. */
static void choose_halt(Rescue *rescue, Grid *taken)
{
    const Intelligence *known = rescue->known;
    const Unit *corps = rescue->corps;
    for (int evening = rescue->warning->day - known->day - 1; evening >= -1; evening--)
        if (try_halt(rescue, taken, evening < 0 ? corps->square : rescue->track->squares[evening]))
            return;

    PathQuery query = {corps->square, known->map->towns[rescue->track->depot].square,
                       .pace = troops_pace(known->scenario, corps)};
    int most_steps = (corps->supply - 1) * (query.pace.points / query.pace.road);
    Path path;
    if (square_steps(query.from, query.to) > most_steps + known->settings->supply_reach ||
        !path_find(known->paths, &query, known->arena, &path))
        return;
    Square at = query.from;
    for (int step = 0; step < MIN(path.length, most_steps); step++) {
        at = square_step(at, path.steps[step]);
        if (!intelligence_enemy_holds(known, map_ground(known->map, at)->town) &&
            try_halt(rescue, taken, at))
            return;
    }
}

static Directive *directive_for(const Rescue *rescue)
{
    Arena *arena = rescue->known->arena;
    Directive directive = {rescue->corps->serial, NONE,
                           .plan = plan_of(arena, VERB_RESUPPLY, NONE)};
    if (rescue->halt != rescue->corps->square)
        directive.plan =
            plan_join(arena, plan_of(arena, VERB_CORPS_MOVE, rescue->halt), directive.plan);
    return ARENA_COPY(arena, &directive, 1);
}

/* The warning of each corps' first day of attrition, by its serial. */
static GHashTable *index_attrition(const Forecast *forecast)
{
    GHashTable *warnings = g_hash_table_new(g_int_hash, g_int_equal);
    EACH (Event, warning, forecast->warnings)
        if (warning->kind == EVENT_ATTRITION)
            g_hash_table_insert(warnings, &warning->who.serial, warning);
    return warnings;
}

/* Whether, in the trial, a corps that could draw on the same depots starves sooner than it did. */
static bool robs_another(const Rescue *rescue, const Grid *worse_off)
{
    if (worse_off->count == 0)
        return false;
    const Event *victim = grid_nearest(worse_off, rescue->halt, nullptr, nullptr);
    return square_steps(victim->square, rescue->halt) <= 2 * rescue->known->settings->supply_reach;
}

/* Words the warning by what came of the trial, in which the corps starved at `later`, if at all. */
static void word_advice(const Rescue *rescue, const Event *later, const Grid *worse_off)
{
    Event *warning = rescue->warning;
    TownId depot = rescue->track->depot;
    bool helps = rescue->halt != NONE && (!later || later->day > warning->day);
    if (depot == NONE)
        warning->kind = EVENT_STARVES_NO_DEPOT;
    else if (!helps)
        warning->kind = EVENT_STARVES_REGARDLESS;
    else if (later || robs_another(rescue, worse_off))
        warning->kind = EVENT_STARVES_SHARING;
    else
        warning->kind = rescue->halt == rescue->corps->square ? EVENT_STARVES_UNLESS_HALTED
                                                              : EVENT_STARVES_UNLESS_TURNED;
    warning->values[0] = depot;
    warning->values[1] = rescue->halt;
}

/* Plays the week again with every corps following its advice, so that none is promised too much. */
static void try_out(const View *view, const Orders *orders, const GPtrArray *rescues,
                    GHashTable *before)
{
    const Intelligence *known = ((const Rescue *)rescues->pdata[0])->known;
    GPtrArray *changes = arena_list(known->arena);
    EACH (const Rescue, rescue, rescues)
        if (rescue->halt != NONE)
            g_ptr_array_add(changes, directive_for(rescue));
    Forecast trial = changes->len > 0
                         ? forecast_try(known->arena, view, orders, changes, known->paths)
                         : forecast_blank(known->arena);
    g_autoptr(GHashTable) after = index_attrition(&trial);
    Grid *worse_off = grid_new(known->arena, 0);
    EACH (Event, warning, trial.warnings) {
        const Event *earlier = g_hash_table_lookup(before, &warning->who.serial);
        if (warning->kind == EVENT_ATTRITION && (!earlier || warning->day < earlier->day))
            grid_add(worse_off, warning->square, warning);
    }
    EACH (const Rescue, rescue, rescues)
        word_advice(rescue, g_hash_table_lookup(after, &rescue->corps->serial), worse_off);
}

static Rescue *open_rescue(Rescue rescue, Event *warning)
{
    Source sources[REACH_SQUARES_MAX];
    rescue.warning = warning;

    if (warning->values[ATTRITION_FORAGED])
        rescue.dry_count = intelligence_sources(rescue.known, warning->square, sources);
    rescue.dry = ARENA_COPY(rescue.known->arena, sources, rescue.dry_count);
    return ARENA_COPY(rescue.known->arena, &rescue, 1);
}

void advice_give(const View *view, const Orders *orders, Forecast *forecast, Pathfinder *paths)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) attrition = index_attrition(forecast);
    const Army *army = view_army(view, view->audience);
    const Intelligence *known =
        intelligence_new(scratch, view->scenario, view->towns, army, view->day + 1, paths);
    const Grid *larders = intelligence_larders(known);
    Grid *taken = grid_new(scratch, forecast->tracks->len);
    GPtrArray *rescues = arena_list(scratch);
    EACH (Track, track, forecast->tracks) {
        Rescue fed = {known, larders, army_find_unit(army, track->serial), track, .halt = NONE};
        Event *warning = g_hash_table_lookup(attrition, &track->serial);
        Rescue *rescue = warning ? open_rescue(fed, warning) : &fed;
        const Town *nearest = nearest_larder(rescue, rescue->corps->square);
        track->depot = nearest ? nearest->id : NONE;
        if (warning)
            g_ptr_array_add(rescues, rescue);
        else if (track->days > 0)
            grid_add(taken, track->squares[track->days - 1], track);
    }
    EACH (Rescue, rescue, rescues)
        if (rescue->track->depot != NONE)
            choose_halt(rescue, taken);
    if (rescues->len > 0)
        try_out(view, orders, rescues, attrition);
}

void advice_list_fed_squares(const View *view, Pathfinder *paths, GArray *squares)
{
    g_autoptr(Arena) scratch = arena_new();
    const Intelligence *known =
        intelligence_new(scratch, view->scenario, view->towns, view_army(view, view->audience),
                         view->day + 1, paths);
    Country country = intelligence_country(known);
    Square reach[REACH_SQUARES_MAX];
    for (const Town *town = known->map->towns; town < known->map->towns + known->map->town_count;
         town++)
        if (supply_town_issues(&country, view->audience, town->id))
            g_array_append_vals(squares, reach,
                                path_reach(paths, town->square, known->settings->supply_reach,
                                           country.enemy_corps, reach));
}
