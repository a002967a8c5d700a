#include "rules/core/map.h"

#include "rules/core/words.h"

Pace pace_within(int points, int road, int open, int difficult)
{
    points = MAX(points, 1);
    return (Pace){points, MIN(road, points), MIN(open, points), MIN(difficult, points)};
}

int map_around(const Map *map, Square centre, int radius, Square squares[AROUND_SQUARES_MAX])
{
    g_assert(radius <= REACH_MAX);
    int count = 0;
    for (int down = -radius; down <= radius; down++)
        for (int across = -radius; across <= radius; across++)
            if (map_holds(map, centre + square_at(across, down)))
                squares[count++] = centre + square_at(across, down);
    return count;
}

bool map_is_dry(const Map *map, Square square)
{
    const Ground *ground = map_ground(map, square);
    return ground->terrain != TERRAIN_WATER || ground->roads;
}

Region map_clip(const Map *map, Region region, int margin)
{
    return (Region){MAX(region.left - margin, 0), MAX(region.top - margin, 0),
                    MIN(region.right + margin, map->width - 1),
                    MIN(region.bottom + margin, map->height - 1)};
}

Region map_window(const Map *map, Square focus, int columns, int rows)
{
    int left = MAX(MIN(square_x(focus) - columns / 2, map->width - columns), 0);
    int top = MAX(MIN(square_y(focus) - rows / 2, map->height - rows), 0);
    return map_clip(map, (Region){left, top, left + columns - 1, top + rows - 1}, 0);
}

static bool road_leads(const Map *map, Region within, Square from, Direction direction)
{
    return map_ground(map, from)->roads & 1U << direction &&
           region_is_near(within, square_step(from, direction), 0);
}

Square map_road_end(const Map *map, Region within, Square from, Direction direction)
{
    if (!road_leads(map, within, from, direction) ||
        road_leads(map, within, from, direction_reversed(direction)))
        return NONE;
    while (road_leads(map, within, from, direction))
        from = square_step(from, direction);
    return from;
}

static int *region_of(const Map *map, Pace pace, Square square)
{
    Ground *ground = map_ground(map, square);
    return pace.open ? &ground->land : &ground->network;
}

bool map_connects(const Map *map, Pace pace, Square from, Square to)
{
    return *region_of(map, pace, from) == *region_of(map, pace, to);
}

static void flood_region(Map *map, Pace pace, Square start, Square *pending)
{
    int region = start + 1;
    int count = 0;
    *region_of(map, pace, start) = region;
    pending[count++] = start;
    while (count > 0) {
        Square square = pending[--count];
        for (Direction direction = 0; direction < DIRECTIONS; direction++) {
            Square next = square_step(square, direction);
            if (map_step_cost(map, pace, square, direction) && !*region_of(map, pace, next)) {
                *region_of(map, pace, next) = region;
                pending[count++] = next;
            }
        }
    }
}

static Going going_from(const Map *map, Square from, Direction direction)
{
    Square to = square_step(from, direction);
    if (!map_holds(map, to))
        return GOING_NONE;
    const Ground *here = map_ground(map, from);
    Terrain there = map_ground(map, to)->terrain;
    if (here->roads & 1U << direction)
        return GOING_ROAD;
    if (here->terrain == TERRAIN_WATER || there == TERRAIN_WATER)
        return GOING_NONE;
    return there == TERRAIN_OPEN ? GOING_OPEN : GOING_DIFFICULT;
}

static void survey_goings(Map *map)
{
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            for (Direction direction = 0; direction < DIRECTIONS; direction++)
                map_ground(map, square_at(x, y))->goings |=
                    going_from(map, square_at(x, y), direction) << 2 * direction;
}

void map_survey(Map *map)
{
    survey_goings(map);
    static const Pace paces[] = {{1, 1, 1, 1}, {1, 1, 0, 0}};
    g_autofree Square *pending = g_new(Square, (size_t)map->width * map->height);
    for (size_t i = 0; i < G_N_ELEMENTS(paces); i++)
        for (int y = 0; y < map->height; y++)
            for (int x = 0; x < map->width; x++)
                if (!*region_of(map, paces[i], square_at(x, y)))
                    flood_region(map, paces[i], square_at(x, y), pending);
}

/* A town as reports print it, "Úbeda (H2)", if the name and the square agree. */
static const Town *find_as_printed(const Map *map, const char *key)
{
    const char *bracket = strrchr(key, '(');
    if (!bracket || !g_str_has_suffix(key, ")"))
        return nullptr;
    g_autofree char *name = g_strchomp(g_strndup(key, bracket - key));
    g_autofree char *square = g_strndup(bracket + 1, strlen(bracket) - 2);
    const Town *town = g_hash_table_lookup(map->towns_by_key, name);
    return town && town->square == square_parse(square) ? town : nullptr;
}

static const char *no_such_town(const Map *map, Arena *arena, const char *text, bool suggest)
{
    Guess guess = guess_start(words_fold(arena, text));
    for (int i = 0; suggest && i < map->town_count; i++)
        guess_offer(&guess, map->towns[i].key, &map->towns[i]);
    const Town *likely = guess.best;
    if (likely)
        return arena_printf(arena, "there is no town \"%s\". Did you mean %s?", text,
                            map_place_text(map, arena, likely->square));
    return arena_printf(arena,
                        "there is no town \"%s\". Name a town or a square such as B2, with commas "
                        "between places.",
                        text);
}

Square map_find_place(const Map *map, Arena *arena, const char *text, bool suggest,
                      const char **fault)
{
    Square square = square_parse(text);
    if (map_holds(map, square))
        return square;
    const char *key = words_fold(arena, text);
    const Town *town = g_hash_table_lookup(map->towns_by_key, key);
    if (!town)
        town = find_as_printed(map, key);
    if (town)
        return town->square;
    square = square_parse(key);
    if (map_holds(map, square))
        return square;
    if (square == NONE)
        *fault = no_such_town(map, arena, text, suggest);
    else
        *fault = arena_printf(arena, "%s is off the map, which runs from A1 to %s.",
                              square_name(square).text,
                              square_name(square_at(map->width - 1, map->height - 1)).text);
    return NONE;
}

void map_append_place(GString *out, const Map *map, Square square)
{
    TownId town = map_ground(map, square)->town;
    if (town == NONE)
        g_string_append(out, square_name(square).text);
    else
        WORDS_APPEND(out, map->towns[town].name, " (", square_name(square).text, ")");
}

const char *map_place_text(const Map *map, Arena *arena, Square square)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    map_append_place(text, map, square);
    return arena_text(arena, text->str);
}
