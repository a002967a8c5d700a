#include "tests/support/large_world.h"

#include "rules/core/square.h"

#include <glib.h>

enum { ROAD_SPACING = 6, MARCH_SQUARES = 15 };

/* A side's units go round these kinds. One with a leader stands with the last that had none. */
typedef struct {
    const char *kind, *verb, *leader;
} Role;

typedef struct {
    const char *rules;
    int raised; /* units that the rules add for each round of the roles */
    int count;
    Role roles[6];
} Pattern;

/* clang-format off */
#define PLATOON {"tank", .leader = "battalion"}

static const Pattern patterns[] = {
    {"napoleonic", 0, 1, {{"corps", .verb = "MOVE"}}},
    {"sector", 0, 5, {{"hq", .verb = "MOVE"}, {"infantry", .verb = "ATTACK"},
        {"logistics", .verb = "MOVE"}, {"armour", .verb = "ATTACK"}, {"artillery", .verb = "MOVE"}}},
    {"motorised", 2, 6, {{"battalion", .verb = "ATTACK"}, PLATOON, PLATOON, PLATOON, PLATOON,
        PLATOON}},
    {"evacuation", 0, 4, {{"section", .verb = "MOVE"}, {"section", .verb = "CHARGE"},
        {"truck", .verb = "MOVE"}, {"car", .verb = "MOVE"}}},
};
/* clang-format on */

static const Pattern *pattern_of(LargeWorld size)
{
    const Pattern *pattern = patterns;
    while (size.rules && !g_str_equal(pattern->rules, size.rules))
        pattern++;
    return pattern;
}

static int listed_a_side(LargeWorld size)
{
    const Pattern *pattern = pattern_of(size);
    return size.corps / size.sides / (pattern->count + pattern->raised) * pattern->count;
}

static int blocks_across(LargeWorld size)
{
    int across = 1;
    while (across * across < size.sides)
        across++;
    return across;
}

/* Corps stand on every other square of the side's block, row by row. Its depot is under the first.
 */
static Square post_of(LargeWorld size, int side, int corps)
{
    int across = blocks_across(size);
    int block = size.width / across;
    return square_at(side % across * block + 2 * corps % block,
                     side / across * block + 2 * corps / block);
}

static json_t *square_json(Square square)
{
    return json_string(square_name(square).text);
}

static json_t *large_map(LargeWorld size, json_t *towns)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *row = g_malloc0(size.width + 1);
    json_t *terrain = json_array();
    json_t *roads = json_array();
    int last = size.width - 1;
    for (int at = 0; at <= last; at++) {
        for (int x = 0; x <= last; x++)
            row[x] = g_rand_int_range(random, 0, 6) == 0 ? '^' : '.';
        json_array_append_new(terrain, json_string(row));
        if (at % ROAD_SPACING != 0)
            continue;
        json_array_append_new(roads, json_pack("[oo]", square_json(square_at(0, at)),
                                               square_json(square_at(last, at))));
        json_array_append_new(roads, json_pack("[oo]", square_json(square_at(at, 0)),
                                               square_json(square_at(at, last))));
    }
    return json_pack("{so so so}", "terrain", terrain, "roads", roads, "towns", towns);
}

static void add_units(json_t *units, LargeWorld size, int side, const char *id)
{
    const Pattern *pattern = pattern_of(size);
    for (int i = 0; i < listed_a_side(size); i++) {
        const Role *role = &pattern->roles[i % pattern->count];
        int post = role->leader ? i - i % pattern->count : i;
        json_t *unit =
            json_pack("{so ss ss so}", "id", json_sprintf("%s-%d", id, i), "kind", role->kind,
                      "seat", id, "square", square_json(post_of(size, side, post)));
        if (role->leader)
            json_object_set_new(unit, role->leader, json_sprintf("%s-%d", id, post));
        if (g_str_equal(role->kind, "truck"))
            json_object_set_new(unit, "chests", json_integer(2));
        json_array_append_new(units, unit);
    }
}

json_t *large_world_scenario(LargeWorld size)
{
    const char *rules = pattern_of(size)->rules;
    json_t *towns = json_array();
    json_t *sides = json_array();
    json_t *seats = json_array();
    json_t *units = json_array();
    for (int side = 0; side < size.sides; side++) {
        g_autofree char *id = g_strdup_printf("s%d", side);
        int leader = size.alliances ? side % size.alliances : side;
        g_autofree char *flag = g_strdup_printf("s%d", leader);
        json_t *name = json_sprintf("Town of %s", id);
        json_t *depot = pattern_of(size) == patterns
                            ? json_pack("{si sb}", "stock", 99, "main", side == leader)
                            : nullptr;
        if (side == leader)
            json_array_append_new(sides, json_pack("{ss sO*}", "id", id, "capital",
                                                   g_str_equal(rules, "sector") ? name : nullptr));
        json_array_append_new(seats, json_pack("{ss ss}", "id", id, "side", flag));
        json_array_append_new(towns, json_pack("{so so ss so*}", "name", name, "square",
                                               square_json(post_of(size, side, 0)), "side", flag,
                                               "depot", depot));
        add_units(units, size, side, id);
    }
    /* Enough cards for every element to act, as every other system's units do. */
    json_t *settings = g_str_equal(rules, "evacuation")
                           ? json_pack("{si si}", "first_cards", 99, "cards", 99)
                           : nullptr;
    if (size.supply)
        settings = json_pack("{si sb}", "corps_supply", size.supply, "main_depot_wins", false);
    return json_pack("{ss si so* so so so so}", "rules", rules, "days", 1000, "settings", settings,
                     "map", large_map(size, towns), "sides", sides, "seats", seats, "units", units);
}

char *large_world_orders(LargeWorld size, int side, int day)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((day - 1) * size.sides + side);
    GString *lines = g_string_new(nullptr);
    const Pattern *pattern = pattern_of(size);
    for (int corps = 0; corps < listed_a_side(size); corps++) {
        const char *verb = pattern->roles[corps % pattern->count].verb;
        if (!verb)
            continue;
        Square from = post_of(size, side, corps);
        int x = square_x(from) + g_rand_int_range(random, -MARCH_SQUARES, MARCH_SQUARES + 1);
        int y = square_y(from) + g_rand_int_range(random, -MARCH_SQUARES, MARCH_SQUARES + 1);
        g_string_append_printf(
            lines, "s%d-%d: %s %s\n", side, corps, verb,
            square_name(square_at(CLAMP(x, 0, size.width - 1), CLAMP(y, 0, size.width - 1))).text);
    }
    return g_string_free(lines, false);
}
