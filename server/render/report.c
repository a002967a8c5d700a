#include "server/render/report.h"

#include "rules/core/standing.h"
#include "server/render/report_parts.h"

/* nullptr for a trait that the scenario left out, unless it is a choice, whose first is the usual.
 */
static json_t *trait_json(Scribe *scribe, const Field *field, int value)
{
    if (field->type == FIELD_CHOICE)
        return scribe_word(scribe, field->choices[given_or(value, 0)]);
    if (value == NONE)
        return nullptr;
    if (field->type == FIELD_PLACE || field->type == FIELD_TOWN)
        return scribe_value(scribe, field->type == FIELD_TOWN ? VALUE_TOWN : VALUE_SQUARE, value);
    return field->type == FIELD_SWITCH ? json_boolean(value) : json_integer(value);
}

static void set_traits(Item item, const Field *fields, int count, const int *traits)
{
    for (int i = 0; i < count; i++) {
        json_t *value = trait_json(item.scribe, &fields[i], traits[i]);
        if (value)
            item_set(item, fields[i].name, value);
    }
}

/* A side's reports would otherwise grow with the number of sides, and be mostly noise. */
static Region region_of_interest(const View *view, bool whole_map)
{
    enum { TOWNS_ALWAYS_LISTED = 200 };
    if (whole_map || view->audience < 0 || view->scenario->map.town_count <= TOWNS_ALWAYS_LISTED)
        return REGION_EVERYWHERE;
    Region region = REGION_NOWHERE;
    EACH (const Unit, unit, view_army(view, view->audience)->units)
        region_add(&region, unit->square);
    return region;
}

static void add_towns(Item report, const View *view, bool whole_map)
{
    enum { MARGIN = 20 };
    const Scenario *scenario = view->scenario;
    Region region = region_of_interest(view, whole_map);
    json_t *towns = item_add_list(report, "towns");
    for (TownId town = 0; town < scenario->map.town_count; town++) {
        if (!region_is_near(region, scenario->map.towns[town].square, MARGIN) &&
            view->towns[town].side != view->audience)
            continue;
        Item item = scribe_add_item(report.scribe, towns);
        item_place(item, scenario->map.towns[town].square);
        item_side(item, "side", view->towns[town].side);
        set_traits(item, scenario->rules->town_fields, scenario->rules->town_field_count,
                   scenario->map.towns[town].traits);
    }
}

json_t *report_json(const View *view, SeatId seat, const char *campaign)
{
    const Scenario *scenario = view->scenario;
    g_autoptr(Scribe) scribe = scribe_new(scenario);
    Item report = {scribe, json_object()};
    item_word(report, "campaign", campaign);
    item_word(report, "title", scenario->title);
    item_number(report, "day", view->day);
    item_number(report, "days", scenario->days);
    if (view->audience < 0) {
        item_word(report, "audience", view->audience == AUDIENCE_GM ? "gm" : "public");
    } else {
        item_word(report, "audience", seat == NONE ? "side" : "seat");
        item_side(report, "side", view->audience);
    }
    if (seat != NONE)
        item_word(report, "seat", scenario->seats[seat].id);
    report_set_forces(report, view);
    report_set_events(report, view);
    report_set_forecast(report, view, &view->forecast, NONE);
    add_towns(report, view, false);
    if (view->outcome.over)
        item_set(report, "outcome",
                 json_pack("{so sb}", "winner", scribe_side(scribe, view->outcome.winner),
                           "decisive", view->outcome.decisive));
    if (seat != NONE && !view->outcome.over) {
        g_autofree char *sheet = standing_sheet(view, seat, campaign);
        item_set(report, "order_sheet", json_string_nocheck(sheet));
    }
    return report.json;
}

void report_add_forecast(json_t *report, const View *view, const Forecast *forecast, SeatId seat)
{
    g_autoptr(Scribe) scribe = scribe_new(view->scenario);
    report_set_forecast((Item){scribe, report}, view, forecast, seat);
}

void report_add_reach(json_t *report, const View *view)
{
    g_autoptr(Pathfinder) paths = pathfinder_new(&view->scenario->map);
    g_autoptr(GArray) squares = g_array_new(false, false, sizeof(Square));
    if (view->scenario->rules->list_fed_squares)
        view->scenario->rules->list_fed_squares(view, paths, squares);
    g_autoptr(Scribe) scribe = scribe_new(view->scenario);
    json_object_set_new(report, "in_reach", scribe_squares(scribe, squares));
    add_towns((Item){scribe, report}, view, true);
}

json_t *report_side(const Scenario *scenario, const Side *side)
{
    g_autoptr(Scribe) scribe = scribe_new(scenario);
    Item item = {scribe, json_pack("{ss ss}", "id", side->id, "name", side->name)};
    set_traits(item, scenario->rules->side_fields, scenario->rules->side_field_count, side->traits);
    return item.json;
}

json_t *report_line_errors(const Orders *orders)
{
    json_t *errors = json_array();
    EACH (const LineError, error, orders->errors)
        json_array_append_new(errors, json_pack("{si ss ss}", "line", error->line, "text",
                                                error->text, "message", error->message));
    return errors;
}

static void add_road_from(json_t *roads, const Map *map, Square from, Direction direction)
{
    Square to = map_road_end(map, REGION_EVERYWHERE, from, direction);
    if (to != NONE)
        json_array_append_new(roads,
                              json_pack("[ss]", square_name(from).text, square_name(to).text));
}

json_t *report_map(const Map *map)
{
    json_t *terrain = json_array();
    json_t *roads = json_array();
    json_t *towns = json_array();
    g_autofree char *row = g_malloc0(map->width + 1);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            row[x] = TERRAIN_SYMBOLS[map_ground(map, square_at(x, y))->terrain];
            add_road_from(roads, map, square_at(x, y), EAST);
            add_road_from(roads, map, square_at(x, y), SOUTH);
        }
        json_array_append_new(terrain, json_string_nocheck(row));
    }
    for (const Town *town = map->towns; town < map->towns + map->town_count; town++)
        json_array_append_new(towns, json_pack("{ss ss}", "name", town->name, "square",
                                               square_name(town->square).text));
    return json_pack("{so so so}", "terrain", terrain, "roads", roads, "towns", towns);
}
