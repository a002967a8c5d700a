#include "server/render/map_ground.h"

#include "server/render/svg.h"

void map_append_patterns(GString *out)
{
    svg(out,
        "<defs><pattern id=\"hills\" width=\"40\" height=\"40\" patternUnits=\"userSpaceOnUse\">"
        "<path fill=\"#e4d5ae\" d=\"M0 0h40v40H0z\"/>"
        "<path fill=\"#eee2c2\" stroke=\"#8d7650\" stroke-width=\".9\" stroke-linejoin=\"round\" "
        "d=\""
        "M3 18q5-3 9-11q4 8 10 11M17 34q5-4 10-13q4 9 10 13\"/>"
        "<path stroke=\"#8d7650\" stroke-width=\".7\" d=\"M12 9l-1 6M14 12l-1 5M16 15l-1 3M27 "
        "23l-1 7M29 26l-1 6M31 29l-1 4M4 31h5M27 11h6\"/>"
        "</pattern><pattern id=\"grid\" width=\"40\" height=\"40\" patternUnits=\"userSpaceOnUse\">"
        "<path fill=\"none\" stroke=\"#7a6a48\" stroke-opacity=\".3\" stroke-width=\".8\" d=\"M40 "
        "0H0v40\"/>"
        "</pattern></defs>");
}

/* One flag a square, in the order of map_index. */
typedef struct {
    const Map *map;
    bool *on;
} Area;

static Area area_new(const Map *map)
{
    return (Area){map, g_new0(bool, (size_t)map->width * map->height)};
}

static void area_clear(Area *area)
{
    g_free(area->on);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Area, area_clear)

static bool area_holds(const Area *area, Square square)
{
    return map_holds(area->map, square) && area->on[map_index(area->map, square)];
}

static Area area_of_terrain(const Map *map, Terrain terrain)
{
    Area area = area_new(map);
    for (int i = 0; i < map->width * map->height; i++)
        area.on[i] = map->ground[i].terrain == terrain;
    return area;
}

/* A rectangle for each run of squares that are, or are not, in the area. */
static void append_runs(GString *out, const Area *area, bool inside)
{
    for (int y = 0; y < area->map->height; y++) {
        for (int x = 0, end = 0; x < area->map->width; x = end + 1) {
            for (end = x; end < area->map->width && area_holds(area, square_at(end, y)) == inside;)
                end++;
            if (end > x)
                svg(out, "M%d %dH%dv%dH%dz", x * MAP_CELL, y * MAP_CELL, end * MAP_CELL, MAP_CELL,
                    x * MAP_CELL);
        }
    }
}

static void append_outline(GString *out, const Area *area)
{
    for (int y = 0; y <= area->map->height; y++) {
        for (int x = 0; x <= area->map->width; x++) {
            Square square = square_at(x, y);
            if (area_holds(area, square) != area_holds(area, square_step(square, NORTH)))
                svg(out, "M%d %dh%d", x * MAP_CELL, y * MAP_CELL, MAP_CELL);
            if (area_holds(area, square) != area_holds(area, square_step(square, WEST)))
                svg(out, "M%d %dv%d", x * MAP_CELL, y * MAP_CELL, MAP_CELL);
        }
    }
}

/* A stroke from a water square to each that it touches on the way east and south, or off the map.
 */
static void append_streams(GString *out, const Area *water, Square square)
{
    const Map *map = water->map;
    int x = map_centre_x(square);
    int y = map_centre_y(square);
    bool south = area_holds(water, square_step(square, SOUTH));
    bool along_row = area_holds(water, square - 1) || area_holds(water, square + 1);
    bool along_column = south || area_holds(water, square_step(square, NORTH));
    svg(out, "M%d %dh0", x, y);
    if (area_holds(water, square + 1))
        svg(out, "M%d %dq10-4 20 0t20 0", x, y);
    if (south)
        svg(out, "M%d %dq4 10 0 20t0 20", x, y);
    for (int across = -1; across <= 1; across += 2)
        if (area_holds(water, square + square_at(across, 1)) && !south &&
            !area_holds(water, square + across))
            svg(out, "M%d %dl%d %d", x, y, across * MAP_CELL, MAP_CELL);
    if (!along_column && (square_x(square) == 0 || square_x(square) == map->width - 1))
        svg(out, "M%d %dh%d", x, y, square_x(square) == 0 ? -MAP_CELL / 2 : MAP_CELL / 2);
    if (!along_row && (square_y(square) == 0 || square_y(square) == map->height - 1))
        svg(out, "M%d %dv%d", x, y, square_y(square) == 0 ? -MAP_CELL / 2 : MAP_CELL / 2);
}

static void append_water(GString *out, const Map *map)
{
    g_auto(Area) water = area_of_terrain(map, TERRAIN_WATER);
    svg(out, "<path fill=\"#dbe3d9\" d=\"");
    append_runs(out, &water, true);
    svg(out, "\"/><path fill=\"none\" stroke=\"" MAP_WATER
             "\" stroke-width=\"15\" stroke-linecap=\"round\" d=\"");
    for (int i = 0; i < map->width * map->height; i++)
        if (water.on[i])
            append_streams(out, &water, square_at(i % map->width, i / map->width));
    svg(out, "\"/>");
}

static void append_roads(GString *out, const Map *map)
{
    g_autoptr(GString) roads = g_string_new(NULL);
    g_autoptr(GString) bridges = g_string_new(NULL);
    for (int i = 0; i < map->width * map->height; i++) {
        Square square = square_at(i % map->width, i / map->width);
        const Ground *ground = &map->ground[i];
        for (Direction direction = EAST; ground->roads && direction <= SOUTH; direction++) {
            Square end = map_road_end(map, square, direction);
            if (end != NONE)
                svg(roads, "M%d %dL%d %d", map_centre_x(square), map_centre_y(square),
                    map_centre_x(end), map_centre_y(end));
        }
        if (ground->roads && ground->terrain == TERRAIN_WATER)
            svg(bridges,
                ground->roads & (1U << EAST | 1U << WEST)
                    ? "M%d %dm-15-8l3 3h24l3-3m0 16l-3-3h-24l-3 3"
                    : "M%d %dm-8-15l3 3v24l-3 3m16 0l-3-3v-24l3-3",
                map_centre_x(square), map_centre_y(square));
    }
    svg(out,
        "<g fill=\"none\" stroke-linecap=\"square\"><path stroke=\"" MAP_ROAD
        "\" stroke-width=\"5\" d=\"%m\"/>"
        "<path stroke=\"#f7e3b0\" stroke-width=\"3\" d=\"%m\"/><path stroke=\"" SVG_INK
        "\" stroke-width=\"1.3\" d=\"%m\"/></g>",
        roads->str, roads->str, bridges->str);
}

static void append_rulers(GString *out, const Map *map)
{
    int width = map->width * MAP_CELL;
    int height = map->height * MAP_CELL;
    /* The border is painted over the ends of the rivers. */
    svg(out,
        "<path fill=\"" SVG_PAPER "\" fill-rule=\"evenodd\" d=\"M%d %dH%dV%dH%dzM0 0H%dV%dH0z\"/>",
        -MAP_BORDER, -MAP_BORDER, width + MAP_BORDER, height + MAP_BORDER, -MAP_BORDER, width,
        height);
    svg(out,
        "<path fill=\"none\" stroke=\"" SVG_INK "\" stroke-width=\"1.2\" d=\"M0 0H%dV%dH0z\"/>"
        "<g font-size=\"10\" fill=\"#5c4d33\">",
        width, height);
    for (int x = 0; x < map->width; x++)
        for (int y = -6; y <= height + 14; y += height + 20)
            svg(out, "<text x=\"%d\" y=\"%d\">%s</text>", map_centre_x(x), y,
                square_column_name(x).text);
    for (int y = 0; y < map->height; y++)
        for (int x = -10; x <= width + 10; x += width + 20)
            svg(out, "<text x=\"%d\" y=\"%d\">%d</text>", x, map_centre_y(square_at(0, y)) + 4,
                y + 1);
    svg(out, "</g>");
}

void map_append_ground(GString *out, const Map *map)
{
    g_auto(Area) hills = area_of_terrain(map, TERRAIN_DIFFICULT);
    int width = map->width * MAP_CELL;
    int height = map->height * MAP_CELL;
    svg(out, "<path fill=\"" SVG_PAPER "\" d=\"M0 0H%dV%dH0z\"/><path fill=\"url(#hills)\" d=\"",
        width, height);
    append_runs(out, &hills, true);
    svg(out, "\"/>");
    append_water(out, map);
    svg(out, "<path fill=\"url(#grid)\" d=\"M0 0H%dV%dH0z\"/>", width, height);
    append_roads(out, map);
    append_rulers(out, map);
}

static void look_round(Area *seen, Square from, int sight)
{
    for (int down = -sight; down <= sight; down++)
        for (int across = -sight; across <= sight; across++)
            if (map_holds(seen->map, from + square_at(across, down)))
                seen->on[map_index(seen->map, from + square_at(across, down))] = true;
}

void map_append_knowledge(GString *out, const json_t *report, const Map *map)
{
    g_auto(Area) reach = area_new(map);
    g_auto(Area) seen = area_new(map);
    EACH_ITEM (square, report, "in_reach")
        reach.on[map_index(map, square_parse(json_string_value(square)))] = true;
    EACH_ITEM (unit, report, "units")
        look_round(&seen, field_square(unit), (int)field_number(unit, "sight"));
    svg(out, "<path class=\"fog\" " MAP_FOG " d=\"");
    append_runs(out, &seen, false);
    svg(out, "\"/><path fill=\"#6d9b45\" fill-opacity=\".09\" d=\"");
    append_runs(out, &reach, true);
    svg(out, "\"/><path class=\"reach\" " MAP_REACH " d=\"");
    append_outline(out, &reach);
    svg(out, "\"/>");
}
