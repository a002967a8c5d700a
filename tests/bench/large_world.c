#include "tests/bench/large_world.h"

#include "rules/core/square.h"

#include <glib.h>

enum { ROAD_SPACING = 6, MARCH_SQUARES = 15 };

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

json_t *large_world_scenario(LargeWorld size)
{
    json_t *towns = json_array();
    json_t *sides = json_array();
    json_t *seats = json_array();
    json_t *units = json_array();
    for (int side = 0; side < size.sides; side++) {
        g_autofree char *id = g_strdup_printf("s%d", side);
        json_array_append_new(sides, json_pack("{ss}", "id", id));
        json_array_append_new(seats, json_pack("{ss ss}", "id", id, "side", id));
        json_array_append_new(towns, json_pack("{so so ss s{si sb}}", "name",
                                               json_sprintf("Town of %s", id), "square",
                                               square_json(post_of(size, side, 0)), "side", id,
                                               "depot", "stock", 99, "main", 1));
        for (int corps = 0; corps < size.corps / size.sides; corps++)
            json_array_append_new(units,
                                  json_pack("{so ss ss so}", "id", json_sprintf("%s-%d", id, corps),
                                            "kind", "corps", "seat", id, "square",
                                            square_json(post_of(size, side, corps))));
    }
    return json_pack("{ss si so so so so}", "rules", "napoleonic", "days", 1000, "map",
                     large_map(size, towns), "sides", sides, "seats", seats, "units", units);
}

char *large_world_orders(LargeWorld size, int side)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(side);
    GString *lines = g_string_new(NULL);
    for (int corps = 0; corps < size.corps / size.sides; corps++) {
        Square from = post_of(size, side, corps);
        int x = square_x(from) + g_rand_int_range(random, -MARCH_SQUARES, MARCH_SQUARES + 1);
        int y = square_y(from) + g_rand_int_range(random, -MARCH_SQUARES, MARCH_SQUARES + 1);
        g_string_append_printf(
            lines, "s%d-%d: MOVE %s\n", side, corps,
            square_name(square_at(CLAMP(x, 0, size.width - 1), CLAMP(y, 0, size.width - 1))).text);
    }
    return g_string_free(lines, false);
}
