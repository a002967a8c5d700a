#include "rules/core/forecast.h"

#include "rules/core/day.h"
#include "rules/core/vicinity.h"

static void imagine_enemies(World *world, const View *view, const Army *own)
{
    g_autoptr(GHashTable) armies = g_hash_table_new(g_int_hash, g_int_equal);
    EACH (const Contact, contact, own->contacts) {
        Army *army = g_hash_table_lookup(armies, &contact->side);
        if (!army) {
            army = army_new(world->arena, contact->side);
            g_hash_table_insert(armies, &army->side, army);
        }
        Unit *ghost =
            army_add_unit(world->arena, view->scenario, army, contact->kind, contact->square);
        ghost->id = "ghost";
        const RuleSystem *rules = view->scenario->rules;
        if (rules->imagine ? rules->imagine(view, contact, ghost) : contact->day == view->day)
            g_ptr_array_add(world->ghosts, ghost);
    }
}

static World *imagine(const View *view)
{
    const Scenario *scenario = view->scenario;
    const Army *own = view_army(view, view->audience);
    World *world = world_new(scenario);
    world->day = view->day;
    world->outcome = view->outcome;
    memcpy(world->towns, view->towns, sizeof(TownState) * scenario->map.town_count);
    g_ptr_array_add(world->armies, army_copy(world->arena, scenario, own));
    world->ghosts = arena_list(world->arena);
    imagine_enemies(world, view, own);
    return world;
}

/* Starts a track for each commanded unit, and lists the units in the same order. */
static void start_tracks(Forecast *forecast, const World *world, bool trails, GPtrArray *tracked)
{
    const Army *army = world->armies->pdata[0];
    EACH (Unit, unit, army->units) {
        if (!world->scenario->rules->kinds[unit->kind].commanded)
            continue;
        Track track = {.side = army->side, .serial = unit->serial, .depot = NONE};
        if (trails)
            track.trail = unit->trail =
                arena_own(forecast->arena, g_array_new(false, false, sizeof(Square)),
                          (GDestroyNotify)g_array_unref);
        g_ptr_array_add(forecast->tracks, ARENA_COPY(forecast->arena, &track, 1));
        g_ptr_array_add(tracked, unit);
    }
}

static void extend_tracks(Forecast *forecast, const Scenario *scenario, const GPtrArray *tracked)
{
    EACH (Track, track, forecast->tracks) {
        const Unit *unit = tracked->pdata[track_index];
        if (unit->gone)
            continue;
        for (int gauge = 0; gauge < scenario->rules->gauge_count; gauge++)
            track->gauges[gauge][track->days] = scenario->rules->gauge(scenario, unit, gauge);
        track->squares[track->days++] = unit->square;
    }
}

/* A warning outlives the imagined world that its names are in. */
static void keep_names(Arena *arena, Party *party)
{
    party->id = arena_text(arena, party->id);
    party->name = arena_text(arena, party->name);
}

/* The serials of the units whose week the player answers for. Staff see to the rest. */
static GHashTable *list_charges(const World *world)
{
    GHashTable *serials = arena_own(world->arena, g_hash_table_new(g_int_hash, g_int_equal),
                                    (GDestroyNotify)g_hash_table_unref);
    EACH (Unit, unit, ((const Army *)world->armies->pdata[0])->units)
        if (unit->plan.count > 0 || world->scenario->rules->kinds[unit->kind].commanded)
            g_hash_table_add(serials, &unit->serial);
    return serials;
}

/* Keeps the first event of each kind that befalls each of those units, or the side at a place. */
static void gather_warnings(Forecast *forecast, const World *world, const View *view,
                            GHashTable *charges)
{
    g_autoptr(GHashTable) warned = g_hash_table_new(nullptr, nullptr);
    EACH (const Event, event, world->events) {
        bool of_unit = event->who.type == PARTY_UNIT;
        if (event->who.side != view->audience ||
            (of_unit && !g_hash_table_contains(charges, &event->who.serial)))
            continue;
        gssize subject = of_unit ? event->who.serial : -1 - event->square;
        gssize key = subject * view->scenario->rules->event_count + event->kind;
        if (!g_hash_table_add(warned, GSIZE_TO_POINTER(key)))
            continue;
        Event *warning = event_as_seen_by(forecast->arena, event, view->audience);
        keep_names(forecast->arena, &warning->who);
        keep_names(forecast->arena, &warning->whom);
        g_ptr_array_add(forecast->warnings, warning);
    }
}

static int compare_serial(const void *serial, const void *track)
{
    return *(const int *)serial - (*(Track *const *)track)->serial;
}

Track *forecast_track(const Forecast *forecast, int serial)
{
    if (forecast->tracks->len == 0)
        return nullptr;
    Track **slot = bsearch(&serial, forecast->tracks->pdata, forecast->tracks->len, sizeof(void *),
                           compare_serial);
    return slot ? *slot : nullptr;
}

static void mark_troubles(const Forecast *forecast, const RuleSystem *rules)
{
    EACH (const Event, warning, forecast->warnings) {
        Track *track = rules->events[warning->kind].trouble
                           ? forecast_track(forecast, warning->who.serial)
                           : nullptr;
        if (track && !track->trouble_on) {
            track->trouble_on = warning->day;
            track->trouble = warning->kind;
        }
    }
}

Forecast forecast_try(Arena *arena, const View *view, const Orders *orders, GPtrArray *changes,
                      Pathfinder *paths)
{
    Forecast forecast = forecast_blank(arena);
    g_autoptr(World) world = imagine(view);
    GPtrArray *all = arena_list(world->arena);
    Orders trial = {orders ? orders->seat : view->scenario->sides[view->audience].first_seat,
                    .directives = changes};
    if (orders)
        g_ptr_array_add(all, (Orders *)orders);
    if (changes)
        g_ptr_array_add(all, &trial);
    orders_apply(world, all);

    GPtrArray *tracked = arena_list(world->arena);
    start_tracks(&forecast, world, orders && !changes, tracked);
    GHashTable *charges = list_charges(world);
    Dice dice = dice_average();
    for (int i = 0; i < FORECAST_DAYS && !world->outcome.over; i++) {
        g_autoptr(Day) day = day_begin(world, &dice, paths);
        day_run_phases(day);
        extend_tracks(&forecast, view->scenario, tracked);
    }
    gather_warnings(&forecast, world, view, charges);
    mark_troubles(&forecast, view->scenario->rules);
    return forecast;
}

Forecast forecast_make(Arena *arena, const View *view, const Orders *orders, Pathfinder *paths)
{
    if (view->outcome.over)
        return forecast_blank(arena);
    if (orders)
        view = vicinity_view(arena, view, orders, paths);
    Forecast forecast = forecast_try(arena, view, orders, nullptr, paths);
    if (view->scenario->rules->advise)
        view->scenario->rules->advise(view, orders, &forecast, paths);
    return forecast;
}
