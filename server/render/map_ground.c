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
        "</pattern></defs>");
}

/* One flag for each square of a region. */
typedef struct {
    Region region;
    bool *on;
} Area;

static size_t area_index(const Area *area, Square square)
{
    const Region *region = &area->region;
    return (size_t)(square_y(square) - region->top) * (region->right - region->left + 1) +
           (square_x(square) - region->left);
}

static Area area_new(Region region)
{
    Area area = {.region = region};
    area.on = g_new0(bool, area_index(&area, square_at(region.right, region.bottom)) + 1);
    return area;
}

static void area_clear(Area *area)
{
    g_free(area->on);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Area, area_clear)

static bool area_holds(const Area *area, Square square)
{
    return region_is_near(area->region, square, 0) && area->on[area_index(area, square)];
}

static void area_add(Area *area, Square square)
{
    if (region_is_near(area->region, square, 0))
        area->on[area_index(area, square)] = true;
}

static Area area_of_terrain(const Map *map, Region region, Terrain terrain)
{
    Area area = area_new(region);
    EACH_SQUARE (square, region)
        area.on[area_index(&area, square)] = map_ground(map, square)->terrain == terrain;
    return area;
}

/* A rectangle for each run of squares that are, or are not, in the area. */
static void append_runs(GString *out, const Area *area, bool inside)
{
    const Region *region = &area->region;
    const bool *on = area->on;
    for (int y = region->top; y <= region->bottom; y++, on += region->right - region->left + 1) {
        for (int x = region->left, end = x; x <= region->right; x = end + 1) {
            for (end = x; end <= region->right && on[end - region->left] == inside;)
                end++;
            if (end > x)
                svg(out, "M%d %dH%dv%dH%dz", x * MAP_CELL, y * MAP_CELL, end * MAP_CELL, MAP_CELL,
                    x * MAP_CELL);
        }
    }
}

static void append_outline(GString *out, const Area *area)
{
    for (int y = area->region.top; y <= area->region.bottom + 1; y++) {
        for (int x = area->region.left; x <= area->region.right + 1; x++) {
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
static void append_streams(GString *out, const Map *map, const Area *water, Square square)
{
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

static void append_water(GString *out, const Map *map, Region region)
{
    g_auto(Area) water = area_of_terrain(map, region, TERRAIN_WATER);
    svg(out, "<path fill=\"#dbe3d9\" d=\"");
    append_runs(out, &water, true);
    svg(out, "\"/><path fill=\"none\" stroke=\"" MAP_WATER
             "\" stroke-width=\"15\" stroke-linecap=\"round\" d=\"");
    EACH_SQUARE (square, region)
        if (area_holds(&water, square))
            append_streams(out, map, &water, square);
    svg(out, "\"/>");
}

/* These are lines, since librsvg takes longer over a pattern than over all the rest of a map. */
static void append_grid(GString *out, Region frame)
{
    svg(out, "<path stroke=\"#7a6a48\" stroke-opacity=\".25\" stroke-width=\".5\" d=\"");
    for (int x = frame.left + MAP_CELL; x < frame.right; x += MAP_CELL)
        svg(out, "M%d %dV%d", x, frame.top, frame.bottom);
    for (int y = frame.top + MAP_CELL; y < frame.bottom; y += MAP_CELL)
        svg(out, "M%d %dH%d", frame.left, y, frame.right);
    svg(out, "\"/>");
}

static void append_roads(GString *out, const Map *map, Region region)
{
    g_autoptr(GString) roads = g_string_new(nullptr);
    g_autoptr(GString) bridges = g_string_new(nullptr);
    EACH_SQUARE (square, region) {
        const Ground *ground = map_ground(map, square);
        for (Direction direction = EAST; ground->roads && direction <= SOUTH; direction++) {
            Square end = map_road_end(map, region, square, direction);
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

static void append_box(GString *out, Region frame, int margin)
{
    svg(out, "M%d %dH%dV%dH%dz", frame.left - margin, frame.top - margin, frame.right + margin,
        frame.bottom + margin, frame.left - margin);
}

static void append_rulers(GString *out, Region window, int overdrawn)
{
    Region frame = map_frame(window);
    svg(out, "<path fill=\"" SVG_PAPER "\" fill-rule=\"evenodd\" d=\"");
    append_box(out, frame, overdrawn);
    append_box(out, frame, 0);
    svg(out, "\"/><path fill=\"none\" stroke=\"" SVG_INK "\" stroke-width=\"1.2\" d=\"");
    append_box(out, frame, 0);
    svg(out, "\"/><g font-size=\"10\" fill=\"#5c4d33\">");
    for (int x = window.left; x <= window.right; x++)
        for (int end = 0; end < 2; end++)
            svg(out, "<text x=\"%d\" y=\"%d\">%s</text>", map_centre_x(x),
                end ? frame.bottom + 14 : frame.top - 6, square_column_name(x).text);
    for (int y = window.top; y <= window.bottom; y++)
        for (int end = 0; end < 2; end++)
            svg(out, "<text x=\"%d\" y=\"%d\">%d</text>", end ? frame.right + 10 : frame.left - 10,
                map_centre_y(square_at(0, y)) + 4, y + 1);
    svg(out, "</g>");
}

void map_append_ground(GString *out, const Map *map, Region window)
{
    /* Rivers and roads run on for a square, and the border is then painted over their ends. */
    Region beyond = map_clip(map, window, 1);
    bool whole = memcmp(&beyond, &window, sizeof window) == 0;
    g_auto(Area) hills = area_of_terrain(map, window, TERRAIN_DIFFICULT);
    svg(out, "<path fill=\"" SVG_PAPER "\" d=\"");
    append_box(out, map_frame(window), 0);
    svg(out, "\"/><path fill=\"url(#hills)\" d=\"");
    append_runs(out, &hills, true);
    svg(out, "\"/>");
    append_water(out, map, beyond);
    append_grid(out, map_frame(window));
    append_roads(out, map, beyond);
    append_rulers(out, window, MAP_BORDER + (whole ? 0 : MAP_CELL));
}

static void look_round(Area *seen, const Map *map, Square from, int sight)
{
    Region around = map_clip(map, map_window(map, from, 1, 1), sight);
    EACH_SQUARE (square, around)
        area_add(seen, square);
}

void map_append_knowledge(GString *out, const json_t *report, const Map *map, Region window)
{
    g_auto(Area) reach = area_new(window);
    g_auto(Area) seen = area_new(window);
    EACH_ITEM (square, report, "in_reach")
        area_add(&reach, square_parse(json_string_value(square)));
    EACH_ITEM (unit, report, "units")
        look_round(&seen, map, field_square(unit), (int)field_number(unit, "sight"));
    svg(out, "<path class=\"fog\" " MAP_FOG " d=\"");
    append_runs(out, &seen, false);
    svg(out, "\"/><path fill=\"#6d9b45\" fill-opacity=\".09\" d=\"");
    append_runs(out, &reach, true);
    svg(out, "\"/><path class=\"reach\" " MAP_REACH " d=\"");
    append_outline(out, &reach);
    svg(out, "\"/>");
}
