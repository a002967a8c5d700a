/* Reads the "map" of a scenario. */
#include "rules/core/scenario_read.h"

#include "rules/core/words.h"

enum { ROADS_MAX = 1'000'000, ROAD_SQUARES_MAX = 10'000'000, ALIASES_MAX = 10 };

Square scenario_read_place(const Map *map, const Node *node, const char *key)
{
    const char *text = node_name(node, key, nullptr);
    if (!text)
        return NONE;
    const char *fault = nullptr;
    bool suggest = node->faults->len < DOCUMENT_FAULTS_MAX;
    Square square = map_find_place(map, node->arena, text, suggest, &fault);
    if (square == NONE)
        node_fault(node, key, "%s", fault);
    return square;
}

TownId scenario_read_town(const Map *map, const Node *node, const char *key)
{
    Square square = scenario_read_place(map, node, key);
    if (square == NONE)
        return NONE;
    if (map_ground(map, square)->town == NONE)
        node_fault(node, key, "there is no town at %s.", square_name(square).text);
    return map_ground(map, square)->town;
}

void scenario_require_dry(const Map *map, const Node *node, Square square)
{
    if (map_is_dry(map, square))
        return;
    Square bank = NONE;
    for (Direction direction = 0; direction < DIRECTIONS && bank == NONE; direction++) {
        Square next = square_step(square, direction);
        if (map_holds(map, next) && map_is_dry(map, next))
            bank = next;
    }
    node_fault(node, "square", "%s is water. Move it to dry ground%s%s.", square_name(square).text,
               bank == NONE ? "" : ", such as ", bank == NONE ? "" : square_name(bank).text);
}

static void read_row(Map *map, const Node *row, int y)
{
    const char *text = json_is_string(row->json) ? json_string_value(row->json) : "";
    size_t valid = strspn(text, TERRAIN_SYMBOLS);
    if (text[valid])
        node_fault(row, nullptr, "\"%.*s\" in column %s is not terrain. Use . ^ or ~.",
                   (int)(g_utf8_next_char(text + valid) - text - valid), text + valid,
                   square_column_name((int)valid).text);
    else if (valid != (size_t)map->width)
        node_fault(row, nullptr, "this row has %zu squares, but the first has %d.", valid,
                   map->width);
    for (int x = 0; x < map->width; x++) {
        Ground *ground = map_ground(map, square_at(x, y));
        ground->town = NONE;
        if ((size_t)x < valid)
            ground->terrain = (uint8_t)(strchr(TERRAIN_SYMBOLS, text[x]) - TERRAIN_SYMBOLS);
    }
}

static bool read_terrain(Map *map, const Node *terrain)
{
    const char *first = json_string_value(json_array_get(terrain->json, 0));
    glong width = first ? g_utf8_strlen(first, -1) : 0;
    size_t height = json_array_size(terrain->json);
    if (width == 0) {
        node_fault(terrain, nullptr, "a list of rows such as [\"..^.\", \".~~.\"] is needed here.");
        return false;
    }
    if (width > MAP_SIDE_MAX || height > MAP_SIDE_MAX) {
        node_fault(terrain, nullptr,
                   "the limit is 1,000 × 1,000 squares, and this map is %ld × %zu.", width, height);
        return false;
    }
    map->width = (int)width;
    map->height = (int)height;
    map->ground = ARENA_NEW(terrain->arena, Ground, width * height);
    for (int y = 0; y < map->height; y++) {
        Node row = node_item(terrain, y);
        read_row(map, &row, y);
    }
    return true;
}

static void lay_road(Map *map, Square from, Square to)
{
    Direction direction = square_heading(from, to);
    while (from != to) {
        map_ground(map, from)->roads |= 1U << direction;
        from = square_step(from, direction);
        map_ground(map, from)->roads |= 1U << direction_reversed(direction);
    }
}

/* Returns its length in squares, having stopped if that passed `allowed`. */
static int read_road(Map *map, const Node *road, int allowed)
{
    int count = node_length(road, ROADS_MAX, "squares");
    if (count < 2 && json_is_array(road->json))
        node_fault(road, nullptr, "a road needs at least two squares.");
    int length = 0;
    Square from = NONE;
    for (int i = 0; i < count && length <= allowed; i++) {
        Node item = node_item(road, i);
        Square to = scenario_read_place(map, &item, nullptr);
        if (from != NONE && to != NONE) {
            length += square_steps(from, to);
            if (square_steps(from, to) == square_kings(from, to))
                lay_road(map, from, to);
            else
                node_fault(&item, nullptr,
                           "%s to %s is not a straight run. Add a corner, such as %s.",
                           square_name(from).text, square_name(to).text,
                           square_name(square_at(square_x(to), square_y(from))).text);
        }
        from = to;
    }
    return length;
}

static void read_roads(Map *map, const Node *roads)
{
    int count = node_length(roads, ROADS_MAX, "roads");
    int allowed = ROAD_SQUARES_MAX;
    for (int i = 0; i < count && allowed >= 0; i++) {
        Node road = node_item(roads, i);
        allowed -= read_road(map, &road, allowed);
    }
    if (allowed < 0)
        node_fault(roads, nullptr, "the limit is 10,000,000 squares of road.");
}

/* A town's name must read as one place wherever an order uses it. */
static const char *read_town_name(Map *map, Town *town, const Node *node, const char *field)
{
    const char *name = node_name(node, field, nullptr);
    if (!name)
        return "";
    const char *key = words_fold(node->arena, name);
    const Town *namesake = g_hash_table_lookup(map->towns_by_key, key);
    if (!*key || strpbrk(key, ":,;#") || strstr(arena_printf(node->arena, " %s ", key), " then "))
        node_fault(node, field, "orders could not name \"%s\". Leave out : , ; # and \"then\".",
                   name);
    else if (map_holds(map, square_parse(key)))
        node_fault(node, field, "\"%s\" is also the name of a square.", name);
    else if (namesake && namesake != town)
        node_fault(node, field, "another town is called \"%s\". Rename one of them.", name);
    else
        g_hash_table_insert(map->towns_by_key, (char *)key, town);
    return name;
}

static void read_town(Map *map, const Node *node, const char *const *fields, Town *town)
{
    if (!node_object(node, fields))
        return;
    node_require(node, "name");
    node_require(node, "square");
    town->square = scenario_read_place(map, node, "square");
    town->name = read_town_name(map, town, node, "name");
    town->key = words_fold(node->arena, town->name);
    Node aliases = node_field(node, "aliases");
    for (int i = 0, count = node_length(&aliases, ALIASES_MAX, "names"); i < count; i++) {
        Node alias = node_item(&aliases, i);
        read_town_name(map, town, &alias, nullptr);
    }
    if (town->square == NONE) {
        town->square = 0;
        return;
    }
    Ground *ground = map_ground(map, town->square);
    if (ground->town != NONE)
        node_fault(node, "square", "%s is there already. Move one of them.",
                   map->towns[ground->town].name);
    ground->town = town->id;
}

static const char **town_fields(Arena *arena, const RuleSystem *rules)
{
    static const char *const common[] = {"name", "aliases", "square", "side", "depot"};
    return scenario_field_names(arena, common, G_N_ELEMENTS(common) - !rules->keeps_depots,
                                rules->town_fields, rules->town_field_count);
}

bool scenario_read_map(Map *map, const RuleSystem *rules, const Node *node)
{
    Node terrain = node_field(node, "terrain");
    if (!NODE_OBJECT(node, "terrain", "roads", "towns") || !node_require(node, "terrain") ||
        !read_terrain(map, &terrain))
        return false;

    Node towns = node_field(node, "towns");
    int count = node_length(&towns, TOWNS_MAX, "towns");
    map->towns = ARENA_NEW(node->arena, Town, count);
    map->towns_by_key = arena_table(node->arena);
    const char **fields = town_fields(node->arena, rules);
    for (; map->town_count < count; map->town_count++) {
        Node item = node_item(&towns, map->town_count);
        map->towns[map->town_count] = (Town){.id = map->town_count, .name = "", .key = ""};
        read_town(map, &item, fields, &map->towns[map->town_count]);
    }

    Node roads = node_field(node, "roads");
    read_roads(map, &roads);
    for (TownId town = 0; town < count; town++) {
        Node item = node_item(&towns, town);
        scenario_read_traits(map, &item, rules->town_fields, rules->town_field_count,
                             map->towns[town].traits);
        scenario_require_dry(map, &item, map->towns[town].square);
    }
    map_survey(map);
    return true;
}
