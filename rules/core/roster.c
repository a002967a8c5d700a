#include "rules/core/roster.h"

#include "rules/core/words.h"

enum { EXAMPLES_MAX = 8 };

struct Roster {
    Arena *arena;
    const View *view;
    const Army *army;
    GHashTable *by_id;
    GHashTable *by_name; /* of lists of Units; made when it is first needed, like the next */
    GHashTable *depots_by_town;
};

Roster *roster_new(Arena *arena, const View *view)
{
    Roster *roster = ARENA_NEW(arena, Roster, 1);
    *roster = (Roster){arena, view, view_army(view, view->audience), .by_id = arena_table(arena)};
    EACH (Unit, unit, roster->army->units)
        g_hash_table_insert(roster->by_id, (char *)words_fold(arena, unit->id), unit);
    return roster;
}

const View *roster_view(const Roster *roster)
{
    return roster->view;
}

static void index_names(Roster *roster)
{
    roster->by_name = arena_table(roster->arena);
    roster->depots_by_town = arena_table(roster->arena);
    EACH (Unit, unit, roster->army->units) {
        const char *key = words_fold(roster->arena, unit->name);
        GPtrArray *namesakes = g_hash_table_lookup(roster->by_name, key);
        if (!namesakes) {
            namesakes = arena_list(roster->arena);
            g_hash_table_insert(roster->by_name, (char *)key, namesakes);
        }
        g_ptr_array_add(namesakes, unit);
    }
    EACH (Depot, depot, roster->army->depots)
        g_hash_table_insert(roster->depots_by_town,
                            (char *)roster->view->scenario->map.towns[depot->town].key, depot);
}

static const char *list_ids(Roster *roster, const GPtrArray *units)
{
    g_autoptr(GString) list = g_string_new(nullptr);
    int count = (int)MIN(units->len, EXAMPLES_MAX);
    for (int i = 0; i < count; i++)
        words_append_choice(list, ((const Unit *)units->pdata[i])->id, i, count);
    return arena_text(roster->arena, list->str);
}

static const char *no_such_unit(Roster *roster, SeatId seat, const char *name, bool suggest)
{
    const Scenario *scenario = roster->view->scenario;
    const char *fault = arena_printf(roster->arena, "you have no unit \"%s\".", name);
    if (!suggest)
        return fault;
    g_autoptr(Arena) scratch = arena_new();
    GPtrArray *commanded = arena_list(scratch);
    Guess guess = guess_start(words_fold(scratch, name));
    EACH (Unit, unit, roster->army->units) {
        if (unit->seat != seat)
            continue;
        guess_offer(&guess, words_fold(scratch, unit->id), unit->id);
        guess_offer(&guess, words_fold(scratch, unit->name), unit->name);
        if (scenario->rules->kinds[unit->kind].commanded)
            g_ptr_array_add(commanded, unit);
    }
    EACH (const Depot, depot, roster->army->depots)
        guess_offer(&guess, scenario->map.towns[depot->town].key,
                    scenario->map.towns[depot->town].name);
    if (guess.best)
        return arena_printf(roster->arena, "%s Did you mean %s?", fault, (const char *)guess.best);
    if (commanded->len == 0)
        return fault;
    return arena_printf(roster->arena, "%s Name one of yours, such as %s.", fault,
                        list_ids(roster, commanded));
}

static const char *find_by_name(Roster *roster, SeatId seat, const char *name, const char *key,
                                Subject *subject)
{
    const GPtrArray *namesakes = g_hash_table_lookup(roster->by_name, key);
    if (!namesakes)
        return nullptr;
    subject->unit = namesakes->pdata[0];
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    EACH (Unit, unit, namesakes) {
        if (unit->seat != seat)
            continue;
        subject->unit = unit;
        g_ptr_array_add(own, unit);
        if (own->len == EXAMPLES_MAX)
            break;
    }
    if (own->len <= 1)
        return nullptr;
    return arena_printf(roster->arena, "more than one unit is called \"%s\". Use its id: %s.", name,
                        list_ids(roster, own));
}

static const char *find_depot(Roster *roster, SeatId seat, const char *name, bool suggest,
                              Subject *subject)
{
    const Map *map = &roster->view->scenario->map;
    const char *no_place = nullptr;
    Square square = map_find_place(map, roster->arena, name, false, &no_place);
    const char *key = words_fold(roster->arena, name);
    if (square == NONE && g_str_has_suffix(key, DEPOT_SUFFIX)) {
        g_autofree char *town = g_strndup(key, strlen(key) - strlen(DEPOT_SUFFIX));
        square = map_find_place(map, roster->arena, town, false, &no_place);
    }
    if (square == NONE || map_ground(map, square)->town == NONE)
        return no_such_unit(roster, seat, name, suggest);
    const Town *town = &map->towns[map_ground(map, square)->town];
    subject->depot = g_hash_table_lookup(roster->depots_by_town, town->key);
    if (subject->depot)
        return nullptr;
    return arena_printf(roster->arena, "your side has no depot at %s.", town->name);
}

const char *roster_find(Roster *roster, SeatId seat, const char *name, bool suggest,
                        Subject *subject)
{
    const char *key = words_fold(roster->arena, name);
    *subject = (Subject){.unit = g_hash_table_lookup(roster->by_id, key)};
    if (!subject->unit) {
        if (!roster->by_name)
            index_names(roster);
        const char *fault = find_by_name(roster, seat, name, key, subject);
        if (fault)
            return fault;
    }
    if (!subject->unit)
        return find_depot(roster, seat, name, suggest, subject);
    if (subject->unit->seat == seat)
        return nullptr;
    return arena_printf(roster->arena, "%s takes its orders from seat %s.", subject->unit->name,
                        roster->view->scenario->seats[subject->unit->seat].id);
}

const char *roster_depot_name(Roster *roster, const Depot *depot)
{
    const Town *town = &roster->view->scenario->map.towns[depot->town];
    if (!roster->by_name)
        index_names(roster);
    bool shared = g_hash_table_contains(roster->by_id, town->key) ||
                  g_hash_table_contains(roster->by_name, town->key);
    return shared ? arena_printf(roster->arena, "%s" DEPOT_SUFFIX, town->name) : town->name;
}
