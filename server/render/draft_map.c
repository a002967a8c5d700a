#include "server/render/draft_map.h"

#include "rules/core/scenario_read.h"
#include "rules/core/words.h"
#include "server/base/text.h"
#include "server/render/map_ground.h"
#include "server/render/map_marks.h"
#include "server/render/svg.h"

/* Each counter on a square lies this far from the one under it, up to so many. */
enum { PILE_STEP = 3, PILE_MAX = 4 };

typedef struct {
    GString *out;
    Arena *arena;
    const RuleSystem *rules;
    Map map;
    GHashTable *sides, *seats; /* the SideId of each, plus one, by its folded id */
    json_t *places;
    uint8_t *piles; /* by map_index */
} Draft;

static const char *key_of(const Draft *draft, const json_t *thing, const char *field)
{
    return words_fold(draft->arena, field_text(thing, field) ? field_text(thing, field) : "");
}

static SideId side_by(const Draft *draft, GHashTable *table, const json_t *thing, const char *field)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(table, key_of(draft, thing, field))) - 1;
}

static void index_players(const Draft *draft, const json_t *document)
{
    EACH_ITEM (side, document, "sides")
        if (field_text(side, "id"))
            g_hash_table_insert(draft->sides, (char *)key_of(draft, side, "id"),
                                GINT_TO_POINTER(side_index + 1));
    EACH_ITEM (seat, document, "seats")
        g_hash_table_insert(draft->seats, (char *)key_of(draft, seat, "id"),
                            GINT_TO_POINTER(side_by(draft, draft->sides, seat, "side") + 1));
}

static Square locate(const Draft *draft, const char *place)
{
    const char *fault = nullptr;
    Square square = place ? map_find_place(&draft->map, draft->arena, place, false, &fault) : NONE;
    if (square != NONE && !g_str_equal(place, square_name(square).text))
        json_object_set_new(draft->places, place, json_string(square_name(square).text));
    return square;
}

static void locate_all(const Draft *draft, const json_t *places)
{
    for (size_t i = 0; i < json_array_size(places); i++)
        locate(draft, json_string_value(json_array_get(places, i)));
}

static void open_at(const Draft *draft, Square square, int across, int down)
{
    svg(draft->out, "\n<g transform=\"translate(%d %d)\">", map_centre_x(square) + across,
        map_centre_y(square) + down);
}

static void draw_town(const Draft *draft, const json_t *town)
{
    Square square = locate(draft, field_text(town, "square"));
    if (square == NONE)
        return;
    open_at(draft, square, 0, 0);
    mark_town(draft->out, side_by(draft, draft->sides, town, "side"));
    svg(draft->out, "</g>");
}

static void label_town(const Draft *draft, const json_t *town)
{
    Square square = locate(draft, field_text(town, "square"));
    const json_t *depot = json_object_get(town, "depot");
    if (square == NONE || !field_text(town, "name"))
        return;
    open_at(draft, square, 0, 0);
    mark_note(draft->out, 23, "font-size=\"11\" font-style=\"italic\"",
              words_tidy(draft->arena, field_text(town, "name")));
    svg(draft->out, "</g>");
    if (!json_is_object(depot))
        return;
    open_at(draft, square, -14, -12);
    mark_depot(draft->out, side_by(draft, draft->sides, town, "side"),
               (int)CLAMP(field_number(depot, "stock"), 0, SUPPLY_MAX), true);
    svg(draft->out, "</g>");
}

static void draw_unit(const Draft *draft, const json_t *unit, bool large)
{
    static const UnitKind unknown = {.symbol = '?'};
    static const RuleSystem without_gauges = {};
    const UnitKind *kind = &unknown;
    const char *named = field_text(unit, "kind");
    for (int i = 0; named && i < draft->rules->kind_count; i++)
        if (g_ascii_strcasecmp(draft->rules->kinds[i].name, named) == 0)
            kind = &draft->rules->kinds[i];
    Square square = kind->commanded == large ? locate(draft, field_text(unit, "square")) : NONE;
    if (square == NONE)
        return;
    uint8_t *pile = &draft->piles[map_index(&draft->map, square)];
    bool aside = !large && (*pile > 0 || map_ground(&draft->map, square)->town != NONE);
    open_at(draft, square, aside ? MAP_CELL / 3 : *pile * PILE_STEP,
            (aside ? MAP_CELL / 4 : 0) - *pile * PILE_STEP);
    *pile = MIN(*pile + 1, PILE_MAX);
    const char *id = field_text(unit, "id");
    mark_counter(draft->out, (Counter){kind, side_by(draft, draft->seats, unit, "seat"),
                                       .label = id ? words_tidy(draft->arena, id) : nullptr,
                                       .rules = &without_gauges});
    svg(draft->out, "</g>");
}

static void draw(const Draft *draft, const json_t *document)
{
    const json_t *map = json_object_get(document, "map");
    svg(draft->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%d %d %d %d\"><g " SVG_FONT
        " text-anchor=\"middle\" fill=\"" SVG_INK "\">\n<g>",
        -MAP_BORDER, -MAP_BORDER, draft->map.width * MAP_CELL + 2 * MAP_BORDER,
        draft->map.height * MAP_CELL + 2 * MAP_BORDER);
    map_append_patterns(draft->out);
    map_append_ground(draft->out, &draft->map, map_region(&draft->map));
    svg(draft->out, "</g>");
    EACH_ITEM (town, map, "towns")
        draw_town(draft, town);
    EACH_ITEM (unit, document, "units")
        draw_unit(draft, unit, true);
    EACH_ITEM (town, map, "towns")
        label_town(draft, town);
    EACH_ITEM (unit, document, "units")
        draw_unit(draft, unit, false);
    svg(draft->out, "\n</g></svg>");
}

json_t *draft_map(json_t *document, const RuleSystem *rules)
{
    g_auto(Form) ignored = form_open(document);
    Arena *arena = ignored.root.arena;
    Node map = node_field(&ignored.root, "map");
    Draft draft = {.arena = arena, .rules = rules};
    if (!scenario_read_map(&draft.map, rules, &map))
        return nullptr;
    g_autoptr(GString) out = draft.out = g_string_new(nullptr);
    draft.sides = arena_table(arena);
    draft.seats = arena_table(arena);
    draft.places = json_object();
    draft.piles = ARENA_NEW(arena, uint8_t, (size_t)draft.map.width *draft.map.height);
    index_players(&draft, document);
    draw(&draft, document);
    EACH_ITEM (road, map.json, "roads")
        locate_all(&draft, road);
    EACH_ITEM (side, document, "sides")
        EACH_ITEM (objective, side, "objectives")
            locate_all(&draft, json_object_get(objective, "towns"));
    return json_pack("{so so}", "map", json_stringn_nocheck(out->str, out->len), "places",
                     draft.places);
}
