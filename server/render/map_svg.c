#include "server/render/map_svg.h"

#include "server/render/map_ground.h"
#include "server/render/map_legend.h"
#include "server/render/map_marks.h"
#include "server/render/svg.h"

enum { LEGEND_WIDTH = 160, LEGEND_HEIGHT = 30, FAN_STEP = 2, FAN_MAX = 3 };

typedef struct {
    GString *out;
    const json_t *report;
    const Scenario *scenario;
    GHashTable *tokens; /* how many small counters each square has so far; a large one is four */
    GHashTable *units;  /* by id */
    Region window;      /* the squares that are drawn */
} Canvas;

static bool shows(const Canvas *canvas, const json_t *thing)
{
    return region_is_near(canvas->window, field_square(thing), 0);
}

static void open_at(const Canvas *canvas, Square square, int across, int down)
{
    svg(canvas->out, "<g transform=\"translate(%d %d)\"", map_centre_x(square) + across,
        map_centre_y(square) + down);
}

/* Large counters fan out from the middle of their square. Small ones go round it, and then pile. */
static void open_counter(const Canvas *canvas, const json_t *thing, bool large)
{
    static const int slots[][2] = {{-14, 8}, {-1, -14}, {14, 8}, {14, -14}};
    const char *square = field_text(thing, "square");
    gsize count = GPOINTER_TO_SIZE(g_hash_table_lookup(canvas->tokens, square));
    const int *slot = slots[count % G_N_ELEMENTS(slots)];
    bool alone = count == 0 && !field_text(thing, "town");
    int fan = FAN_STEP * (int)MIN(count / G_N_ELEMENTS(slots), FAN_MAX);
    g_hash_table_insert(canvas->tokens, (char *)square,
                        GSIZE_TO_POINTER(count + (large ? G_N_ELEMENTS(slots) : 1)));
    open_at(canvas, field_square(thing), large || alone ? fan : slot[0],
            large || alone ? -fan : slot[1]);
}

static void draw_marches(const Canvas *canvas)
{
    g_autoptr(GHashTable) commanded = g_hash_table_new(g_str_hash, g_str_equal);
    EACH_ITEM (track, canvas->report, "forecast")
        g_hash_table_add(commanded, (char *)field_text(track, "unit"));
    EACH_ITEM (event, canvas->report, "events") {
        Square from = field_text(event, "about") && field_text(event, "from")
                          ? square_parse(field_text(event, "from"))
                          : NONE;
        if (from == NONE || from == field_square(event) || !shows(canvas, event) ||
            !region_is_near(canvas->window, from, 0))
            continue;
        open_at(canvas, from, 0, 0);
        svg(canvas->out, " class=\"march\">");
        mark_march(canvas->out, field_side(canvas->scenario, event),
                   map_centre_x(field_square(event)) - map_centre_x(from),
                   map_centre_y(field_square(event)) - map_centre_y(from),
                   g_hash_table_contains(commanded, field_text(event, "about")));
        svg(canvas->out, "</g>");
    }
}

static void draw_towns(const Canvas *canvas, bool names)
{
    EACH_ITEM (town, canvas->report, "towns") {
        if (!shows(canvas, town))
            continue;
        open_at(canvas, field_square(town), 0, 0);
        svg(canvas->out, ">");
        if (names)
            mark_note(canvas->out, 23, "font-size=\"11\" font-style=\"italic\"",
                      field_text(town, "town"));
        else
            mark_town(canvas->out, field_side(canvas->scenario, town));
        svg(canvas->out, "</g>");
    }
}

static void draw_contact(const Canvas *canvas, const json_t *contact)
{
    const UnitKind *kind = field_kind(contact, canvas->scenario);
    int day = (int)field_number(contact, "day");
    const char *turn = canvas->scenario->rules->wording.turn;
    bool old = day < field_number(canvas->report, "day");
    open_counter(canvas, contact, kind->commanded);
    svg(canvas->out, " class=\"contact\"><title>Enemy %s at %s, seen on %s %d</title><g%m>",
        kind->noun, field_text(contact, "square"), turn, day,
        old ? " fill-opacity=\".45\" stroke-opacity=\".45\"" : "");
    mark_counter(canvas->out,
                 (Counter){kind, field_side(canvas->scenario, contact), .sighted = true});
    svg(canvas->out, "</g>");
    if (old) {
        g_autofree char *date = g_strdup_printf("%s %d", turn, day);
        mark_note(canvas->out, kind->commanded ? -12 : -8, "font-size=\"8\"", date);
    }
    svg(canvas->out, "</g>");
}

static void draw_unit(const Canvas *canvas, const json_t *unit)
{
    const RuleSystem *rules = canvas->scenario->rules;
    const char *leader = field_text(unit, "leader");
    if (leader &&
        field_is(g_hash_table_lookup(canvas->units, leader), "square", field_text(unit, "square")))
        return;
    Counter counter = {
        field_kind(unit, canvas->scenario),      field_side(canvas->scenario, unit),
        .label = field_text(unit, "id"),         .rules = rules,
        .troubled = field_text(unit, "trouble"), .allied = field_is_allied(canvas->report, unit)};
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        counter.readings[gauge] = field_is(unit, "needless", rules->gauges[gauge].name)
                                      ? NONE
                                      : (int)field_number(unit, rules->gauges[gauge].name);
    open_counter(canvas, unit, counter.kind->commanded);
    svg(canvas->out, " class=\"unit%m%m\" data-unit=\"%s\"><title>%s at %s</title>",
        counter.kind->commanded ? " large" : "", counter.allied ? " allied" : "",
        field_text(unit, "id"), field_text(unit, "name"), field_text(unit, "square"));
    mark_counter(canvas->out, counter);
    svg(canvas->out, "</g>");
}

/* Large counters go under small ones, and old sightings, which come last in a report, under new. */
static void draw_forces(const Canvas *canvas, bool large)
{
    const json_t *contacts = json_object_get(canvas->report, "contacts");
    for (size_t i = json_array_size(contacts); i-- > 0;)
        if (shows(canvas, json_array_get(contacts, i)) &&
            field_kind(json_array_get(contacts, i), canvas->scenario)->commanded == large)
            draw_contact(canvas, json_array_get(contacts, i));
    EACH_ITEM (unit, canvas->report, "units")
        if (shows(canvas, unit) && field_kind(unit, canvas->scenario)->commanded == large)
            draw_unit(canvas, unit);
}

static void draw_depots_and_clashes(const Canvas *canvas)
{
    EACH_ITEM (depot, canvas->report, "depots") {
        if (!shows(canvas, depot))
            continue;
        open_at(canvas, field_square(depot), -14, -12);
        svg(canvas->out, " class=\"depot\"><title>Depot at %s</title>", field_text(depot, "town"));
        mark_depot(canvas->out, field_side(canvas->scenario, depot),
                   (int)field_number(depot, "stock"), field_flag(depot, "manned"));
        svg(canvas->out, "</g>");
    }
    EACH_ITEM (event, canvas->report, "events") {
        if (!field_text(event, "mark") || !shows(canvas, event))
            continue;
        open_at(canvas, field_square(event), MAP_CELL / 2, 0);
        svg(canvas->out, " class=\"%s\"><title>%s</title>", field_text(event, "mark"),
            field_text(event, "text"));
        (field_is(event, "mark", "battle") ? mark_battle : mark_ambush)(canvas->out);
        svg(canvas->out, "</g>");
    }
}

/* Leaves the element open. */
static GString *draw(const json_t *report, const Scenario *scenario, Region window, int least_width,
                     int footer)
{
    const Map *map = &scenario->map;
    g_autoptr(GHashTable) tokens = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) units = g_hash_table_new(g_str_hash, g_str_equal);
    EACH_ITEM (unit, report, "units")
        g_hash_table_insert(units, (char *)field_text(unit, "id"), unit);
    Canvas canvas = {g_string_sized_new(32UL * 1024), report, scenario, tokens, units, window};
    Region frame = map_frame(window);
    int left = frame.left - MAP_BORDER;
    int top = frame.top - MAP_BORDER;
    int width = MAX(frame.right + MAP_BORDER - left, least_width);
    int height = frame.bottom + MAP_BORDER - top + footer;
    svg(canvas.out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"map\" viewBox=\"%d %d %d %d\" "
        "role=\"img\" "
        "aria-label=\"Map of %s on %s %d\" " SVG_FONT " text-anchor=\"middle\" fill=\"" SVG_INK
        "\">"
        "<path fill=\"" SVG_PAPER "\" d=\"M%d %dh%dv%dh-%dz\"/>",
        left, top, width, height, scenario->title, scenario->rules->wording.turn,
        (int)field_number(report, "day"), left, top, width, height, width);
    map_append_patterns(canvas.out);
    map_append_ground(canvas.out, map, window);
    if (field_text(report, "side"))
        map_append_knowledge(canvas.out, report, map, window);
    draw_marches(&canvas);
    draw_towns(&canvas, false);
    svg(canvas.out, "<g class=\"routes\"></g>");
    draw_forces(&canvas, true);
    draw_towns(&canvas, true);
    draw_forces(&canvas, false);
    draw_depots_and_clashes(&canvas);
    return canvas.out;
}

char *map_svg_element(const json_t *report, const Scenario *scenario)
{
    return g_string_free(
        g_string_append(draw(report, scenario, map_region(&scenario->map), 0, 0), "</svg>"), false);
}

char *map_svg_document(const json_t *report, const Scenario *scenario, Region window)
{
    Region frame = map_frame(window);
    g_autoptr(json_t) legend = map_legend(report, scenario);
    int columns = MAX((frame.right - frame.left) / (LEGEND_WIDTH + MAP_CELL), 1);
    int rows = ((int)json_array_size(legend) + columns - 1) / columns;
    GString *out = draw(report, scenario, window, LEGEND_WIDTH + 2 * MAP_CELL,
                        rows * LEGEND_HEIGHT + MAP_BORDER / 2);
    for (int i = 0; i < (int)json_array_size(legend); i++) {
        const json_t *item = json_array_get(legend, i);
        svg(out,
            "<g transform=\"translate(%d %d)\">%m<text x=\"24\" y=\"4\" font-size=\"11\" "
            "text-anchor=\"start\">%s</text></g>",
            frame.left + MAP_CELL / 2 + i % columns * (LEGEND_WIDTH + MAP_CELL),
            frame.bottom + MAP_CELL + i / columns * LEGEND_HEIGHT, field_text(item, "mark"),
            field_text(item, "meaning"));
    }
    return g_string_free(g_string_append(out, "</svg>\n"), false);
}
