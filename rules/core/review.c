#include "rules/core/review.h"

#include "rules/core/forecast.h"
#include "rules/core/travel.h"
#include "rules/core/words.h"

/* About a fifth of a second's work. */
enum { SURVEY_SQUARES_MAX = 5'000'000 };

typedef struct {
    const World *world;
    const Scenario *scenario;
    const Map *map;
    Node root;
    Travel *travel;
    Pathfinder *paths;
    GHashTable *listed; /* each unit's position in "units", plus one, by its id */
} Review;

/* The commanded units of a side that move at one pace. */
typedef struct {
    Pace pace;
    GPtrArray *units;
} Column;

static const char *folded_field(const Node *item, const char *key)
{
    const char *text = json_string_value(node_field(item, key).json);
    return text ? words_fold(item->arena, text) : nullptr;
}

void review_seats(json_t *document, GPtrArray *faults)
{
    g_autoptr(Arena) arena = arena_new();
    Node root = node_root(arena, document, faults);
    Node units = node_field(&root, "units");
    Node seats = node_field(&root, "seats");
    if (!json_is_array(units.json) || json_array_size(units.json) > UNITS_MAX ||
        json_array_size(seats.json) > SEATS_MAX)
        return;
    GHashTable *served = arena_table(arena);
    for (int i = 0; i < (int)json_array_size(units.json); i++) {
        Node unit = node_item(&units, i);
        const char *seat = folded_field(&unit, "seat");
        if (seat)
            g_hash_table_add(served, (char *)seat);
    }
    for (int i = 0; i < (int)json_array_size(seats.json); i++) {
        Node seat = node_item(&seats, i);
        const char *id = folded_field(&seat, "id");
        if (id && !g_hash_table_contains(served, id))
            node_fault(&seat, nullptr, "\"%s\" has no units. Give it one, or take the seat out.",
                       node_name(&seat, "id", ""));
    }
}

static const char *days_text(const Review *review, int days)
{
    return arena_printf(review->root.arena, "%d %s%s", days, review->scenario->rules->wording.turn,
                        days == 1 ? "" : "s");
}

static GArray *square_list(const Review *review)
{
    return arena_own(review->root.arena, g_array_new(false, false, sizeof(Square)),
                     (GDestroyNotify)g_array_unref);
}

static void review_depots(const Review *review, const Army *army)
{
    static const Pace by_road = {.points = 1, .road = 1};
    TownId base = review->scenario->sides[army->side].main_depot;
    Node map = node_field(&review->root, "map");
    Node towns = node_field(&map, "towns");
    EACH (const Depot, depot, army->depots) {
        const Town *town = &review->map->towns[depot->town];
        Node item = node_item(&towns, town->id);
        if (base != NONE &&
            !map_connects(review->map, by_road, town->square, review->map->towns[base].square))
            node_fault(&item, nullptr,
                       "the depot at %s has no road to the main depot at %s, so nothing can be "
                       "sent between them. Draw one.",
                       town->name, review->map->towns[base].name);
        else if (base == NONE && army->depots->len > 1 &&
                 !map_ground(review->map, town->square)->roads)
            node_fault(&item, nullptr,
                       "the depot at %s is on no road, so nothing can be sent to or from it. Draw "
                       "one.",
                       town->name);
    }
}

static GPtrArray *form_columns(const Review *review, const Army *army)
{
    const RuleSystem *rules = review->scenario->rules;
    Arena *arena = review->root.arena;
    GPtrArray *columns = arena_list(arena);
    EACH (Unit, unit, army->units) {
        if (!rules->kinds[unit->kind].commanded)
            continue;
        Column wanted = {rules->pace(review->scenario, unit), nullptr};
        Column *found = nullptr;
        EACH (Column, column, columns)
            if (memcmp(&column->pace, &wanted.pace, sizeof(Pace)) == 0)
                found = column;
        if (!found) {
            wanted.units = arena_list(arena);
            found = ARENA_COPY(arena, &wanted, 1);
            g_ptr_array_add(columns, found);
        }
        g_ptr_array_add(found->units, unit);
    }
    return columns;
}

/* Gives the forecast's own words, and then the remedy. */
static void warn_of(const Review *review, const Event *trouble, const char *remedy)
{
    int position = GPOINTER_TO_INT(g_hash_table_lookup(review->listed, trouble->who.id));
    Node units = node_field(&review->root, "units");
    Node item = position ? node_item(&units, position - 1) : units;
    g_autoptr(GString) words = g_string_new(nullptr);
    event_append(words, review->scenario, trouble,
                 review->scenario->rules->events[trouble->kind].foretold);
    node_fault(&item, nullptr, "%s %s", words->str, remedy);
}

/* A unit that will be in trouble where it stands must be able to get to supply before then. */
static void review_trouble(const Review *review, const Unit *unit, const Event *trouble)
{
    bool has_supply = review->scenario->rules->list_fed_squares;
    int days = has_supply ? travel_days(review->travel, unit->square) : 0;
    if (days == NONE)
        warn_of(review, trouble, "It has no way to any supply. Give its side a source in reach.");
    else if (days > trouble->day)
        warn_of(review, trouble,
                arena_printf(review->root.arena,
                             "The nearest supply is at least %s away. Start it nearer, or give its "
                             "side a source there.",
                             days_text(review, days)));
    else if (trouble->day == 1)
        warn_of(review, trouble, "Unless that is meant, change how it starts.");
}

static void review_supply(const Review *review, SideId side, const GPtrArray *columns)
{
    const RuleSystem *rules = review->scenario->rules;
    g_autoptr(View) view = view_new(review->world, side);
    Forecast idle = forecast_try(view->arena, view, nullptr, nullptr, review->paths);
    g_autoptr(GHashTable) troubles = g_hash_table_new(g_int_hash, g_int_equal);
    EACH (Event, event, idle.warnings)
        if (rules->events[event->kind].trouble &&
            !g_hash_table_contains(troubles, &event->who.serial))
            g_hash_table_insert(troubles, &event->who.serial, event);

    GArray *fed = square_list(review);
    if (rules->list_fed_squares)
        rules->list_fed_squares(view, review->paths, fed);
    EACH (const Column, column, columns) {
        travel_begin(review->travel, column->pace, TRAVEL_TO_SOURCES, fed);
        EACH (const Unit, unit, column->units) {
            const Event *trouble = g_hash_table_lookup(troubles, &unit->serial);
            if (trouble)
                review_trouble(review, unit, trouble);
        }
    }
}

/* Fills `days`, by TownId, for the towns of a side's objectives: when it could first be there. */
static void time_marches(const Review *review, SideId id, const GPtrArray *columns, int *days)
{
    const Side *side = &review->scenario->sides[id];
    GArray *towns = square_list(review);
    for (int i = 0; i < side->objective_count; i++)
        g_array_append_vals(towns, side->objectives[i].towns, side->objectives[i].town_count);
    for (guint i = 0; i < towns->len; i++) {
        TownId town = g_array_index(towns, TownId, i);
        days[town] = review->world->towns[town].side == id ? 0 : G_MAXINT;
    }
    EACH (const Column, column, columns) {
        GArray *starts = square_list(review);
        EACH (const Unit, unit, column->units)
            g_array_append_val(starts, unit->square);
        travel_begin(review->travel, column->pace, TRAVEL_FROM_SOURCES, starts);
        for (guint i = 0; i < towns->len; i++) {
            TownId town = g_array_index(towns, TownId, i);
            int march = days[town] <= review->scenario->days
                            ? NONE
                            : travel_days(review->travel, review->map->towns[town].square);
            if (march != NONE)
                days[town] = MIN(days[town], march);
        }
    }
}

static void review_objective(const Review *review, const Objective *objective, const int *days,
                             const Node *node)
{
    int in_reach = 0;
    TownId nearest_miss = NONE;
    for (int i = 0; i < objective->town_count; i++) {
        TownId town = objective->towns[i];
        if (days[town] <= review->scenario->days)
            in_reach++;
        else if (nearest_miss == NONE || days[town] < days[nearest_miss])
            nearest_miss = town;
    }
    if (in_reach >= objective->hold)
        return;
    const char *town = review->map->towns[nearest_miss].name;
    if (days[nearest_miss] == G_MAXINT)
        node_fault(node, nullptr,
                   "this is out of reach: the side has no way to %s. Draw a road or a bridge.",
                   town);
    else
        node_fault(
            node, nullptr,
            "this is out of reach: %s is at least %s away, and the campaign lasts %d. Make it "
            "longer, or start nearer.",
            town, days_text(review, days[nearest_miss]), review->scenario->days);
}

static void review_side(const Review *review, const Army *army, int *days)
{
    const Side *side = &review->scenario->sides[army->side];
    const GPtrArray *columns = form_columns(review, army);
    review_depots(review, army);
    if (review->root.faults->len < DOCUMENT_FAULTS_MAX)
        review_supply(review, army->side, columns);
    time_marches(review, army->side, columns, days);
    Node sides = node_field(&review->root, "sides");
    Node item = node_item(&sides, army->side);
    Node objectives = node_field(&item, "objectives");
    for (int i = 0; i < side->objective_count && columns->len > 0; i++) {
        Node objective = node_item(&objectives, i);
        review_objective(review, &side->objectives[i], days, &objective);
    }
}

void review_world(const World *opening, json_t *document, GPtrArray *warnings)
{
    const Scenario *scenario = opening->scenario;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Pathfinder) paths = pathfinder_new(&scenario->map);
    Review review = {opening,
                     scenario,
                     &scenario->map,
                     node_root(arena, document, warnings),
                     travel_new(arena, &scenario->map, SURVEY_SQUARES_MAX),
                     paths,
                     arena_table(arena)};
    Node units = node_field(&review.root, "units");
    for (int i = 0; i < (int)json_array_size(units.json); i++) {
        Node item = node_item(&units, i);
        g_hash_table_insert(review.listed, (char *)node_name(&item, "id", ""),
                            GINT_TO_POINTER(i + 1));
    }
    if (scenario->side_count == 1)
        node_fault(&review.root, "sides", "there is only one side, so it has nobody to fight.");
    if (scenario->rules->review)
        scenario->rules->review(opening, &review.root);
    int *days = ARENA_NEW(arena, int, scenario->map.town_count);
    EACH (const Army, army, opening->armies)
        review_side(&review, army, days);
    if (travel_is_spent(review.travel))
        node_fault(&review.root, "map",
                   "this is too large for every side's marches to be timed, so some units that "
                   "cannot be fed, or objectives out of reach, may have been missed.");
}
