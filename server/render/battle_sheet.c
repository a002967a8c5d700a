#include "server/render/battle_sheet.h"

#include "rules/core/words.h"
#include "server/render/fields.h"
#include "server/render/map_ground.h"
#include "server/render/map_marks.h"
#include "server/render/svg.h"

static const char *const compass[3][3] = {{"north-west", "north", "north-east"},
                                          {"west", "centre", "east"},
                                          {"south-west", "south", "south-east"}};

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

static const char *bearing(Square from, Square to)
{
    return compass[1 + sign_of(square_y(to) - square_y(from))]
                  [1 + sign_of(square_x(to) - square_x(from))];
}

static json_t *describe_ground(const Map *map, Square centre, Square square)
{
    static const char *const terrains[] = {"open", "difficult", "water"};
    const Ground *ground = map_ground(map, square);
    json_t *roads = json_array();
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        if (ground->roads & 1U << direction)
            json_array_append_new(roads,
                                  json_string(bearing(square, square_step(square, direction))));
    return json_pack("{ss ss ss ss* so}", "square", square_name(square).text, "lies",
                     bearing(centre, square), "terrain", terrains[ground->terrain], "town",
                     ground->town == NONE ? nullptr : map->towns[ground->town].name, "roads",
                     roads);
}

/* Such as "men 17,000, supply 3". */
static json_t *describe_state(const Scenario *scenario, const Unit *unit)
{
    const RuleSystem *rules = scenario->rules;
    g_autoptr(GString) text = g_string_new(rules->wording.strength);
    words_append_number(g_string_append_c(text, ' '), rules->strength(scenario, unit));
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        g_string_append_printf(text, ", %s %d", rules->gauges[gauge].name,
                               rules->gauge(scenario, unit, gauge));
    return json_string(text->str);
}

static json_t *describe_unit(const Scenario *scenario, const Engagement *engagement,
                             const Combatant *combatant)
{
    const RuleSystem *rules = scenario->rules;
    const Unit *unit = combatant->unit;
    g_autoptr(Arena) scratch = arena_new();
    json_t *losses = json_array();
    for (int i = 0; i < rules->tabletop_loss_count; i++)
        if (combatant->most[i] > 0)
            json_array_append_new(
                losses, json_pack("{ss ss si}", "field", rules->tabletop_losses[i].name, "label",
                                  rules->tabletop_losses[i].label, "most", combatant->most[i]));
    json_t *item = json_pack(
        "{ss ss ss? ss ss ss ss ss ss? sb so so}", "id", unit->id, "name", unit->name, "commander",
        unit->commander, "kind", rules->kinds[unit->kind].name, "seat",
        scenario->seats[unit->seat].id, "square", square_name(unit->square).text, "stands",
        bearing(engagement->square, unit->square), "from", square_name(combatant->from).text,
        "arrives_from",
        combatant->from == unit->square ? nullptr : bearing(unit->square, combatant->from),
        "attacks", combatant->attacks, "state", describe_state(scenario, unit), "losses", losses);
    Fact facts[FACTS_MAX];
    for (int i = 0, count = rules->describe(scratch, scenario, unit, facts); i < count; i++)
        json_object_set_new(item, facts[i].name,
                            facts[i].text ? json_string(facts[i].text)
                                          : json_integer(facts[i].number));
    return item;
}

static json_t *list_forces(const Scenario *scenario, const Engagement *engagement)
{
    json_t *forces = json_array();
    json_t *units = nullptr;
    const Army *army = nullptr;
    EACH (const Combatant, combatant, engagement->combatants) {
        if (combatant->unit->army != army) {
            army = combatant->unit->army;
            const Side *side = &scenario->sides[combatant->unit->army->side];
            units = json_array();
            json_array_append_new(forces, json_pack("{ss ss so}", "side", side->id, "name",
                                                    side->name, "units", units));
        }
        json_array_append_new(units, describe_unit(scenario, engagement, combatant));
    }
    return forces;
}

json_t *battle_sheet_json(const Engagement *engagement, const World *evening)
{
    const Map *map = &evening->scenario->map;
    g_autoptr(Arena) scratch = arena_new();
    json_t *ground = json_array();
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            if (map_holds(map, engagement->square + square_at(across, down)))
                json_array_append_new(
                    ground, describe_ground(map, engagement->square,
                                            engagement->square + square_at(across, down)));
    return json_pack("{ss* ss ss sb so so}", "note", evening->scenario->rules->tabletop_note,
                     "square", square_name(engagement->square).text, "place",
                     map_place_text(map, scratch, engagement->square), "decided",
                     engagement->decided, "ground", ground, "forces",
                     list_forces(evening->scenario, engagement));
}

static void open_at(GString *out, Square square)
{
    svg(out, "<g transform=\"translate(%d %d)\">", map_centre_x(square), map_centre_y(square));
}

static void draw_ground(GString *out, const json_t *battle)
{
    EACH_ITEM (ground, battle, "ground") {
        open_at(out, field_square(ground));
        svg(out, "<text x=\"-18\" y=\"-14\" font-size=\"5\" text-anchor=\"start\">%s</text>",
            field_text(ground, "square"));
        if (field_text(ground, "town")) {
            mark_town(out, NONE);
            mark_note(out, 18, "font-size=\"7\" font-style=\"italic\"", field_text(ground, "town"));
        }
        svg(out, "</g>");
    }
}

static void draw_force(GString *out, const json_t *force, const Scenario *scenario)
{
    SideId side = scenario_find_side(scenario, field_text(force, "side"));
    EACH_ITEM (unit, force, "units") {
        Square from = square_parse(field_text(unit, "from"));
        Square square = field_square(unit);
        open_at(out, from);
        if (from != square)
            mark_march(out, side, map_centre_x(square) - map_centre_x(from),
                       map_centre_y(square) - map_centre_y(from), true);
        svg(out, "</g>");
        open_at(out, square);
        svg(out, "<g transform=\"scale(.7)\">");
        mark_counter(out, (Counter){.kind = field_kind(unit, scenario),
                                    .side = side,
                                    .label = field_text(unit, "id"),
                                    .rules = scenario->rules,
                                    .readings = {NONE, NONE}});
        svg(out, "</g></g>");
    }
}

char *battle_sheet_svg(const json_t *battle, const Scenario *scenario)
{
    enum { FIELD = 3 * MAP_CELL, MARGIN = MAP_CELL, WHOLE = FIELD + 2 * MARGIN };
    int left = map_centre_x(field_square(battle)) - FIELD / 2;
    int top = map_centre_y(field_square(battle)) - FIELD / 2;
    GString *out = g_string_new(nullptr);
    svg(out,
        "<svg class=\"field\" viewBox=\"%d %d %d %d\" role=\"img\" aria-label=\"The ground round "
        "%s\" " SVG_FONT " text-anchor=\"middle\" fill=\"" SVG_INK "\"><path fill=\"" SVG_PAPER
        "\" d=\"M%d %dh%dv%dh-%dz\"/>",
        left - MARGIN, top - MARGIN, WHOLE, WHOLE, field_text(battle, "place"), left, top, FIELD,
        FIELD, FIELD);
    map_append_patterns(out);
    Region square = map_window(&scenario->map, field_square(battle), 1, 1);
    map_append_ground(out, &scenario->map, map_clip(&scenario->map, square, WHOLE / MAP_CELL / 2));
    svg(out,
        "<path fill=\"#fff\" fill-opacity=\".8\" fill-rule=\"evenodd\" d=\"M%d %dh%dv%dh-%dzM%d "
        "%dh%dv%dh-%dz\"/>"
        "<path fill=\"none\" stroke=\"" SVG_INK
        "\" d=\"M%d %dh%dv%dh-%dz\"/><text x=\"%d\" y=\"%d\" font-size=\"7\">North</text>",
        left - MARGIN, top - MARGIN, WHOLE, WHOLE, WHOLE, left, top, FIELD, FIELD, FIELD, left, top,
        FIELD, FIELD, FIELD, left + FIELD / 2, top - MARGIN + 7);
    draw_ground(out, battle);
    EACH_ITEM (force, battle, "forces")
        draw_force(out, force, scenario);
    return g_string_free(g_string_append(out, "</svg>"), false);
}
