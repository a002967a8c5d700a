#include "server/render/report.h"

#include "rules/core/standing.h"

/* Everything that the rules hold is valid UTF-8, so it is not checked again. */
static json_t *text_or_null(const char *text)
{
    return text ? json_string_nocheck(text) : json_null();
}

static void set(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

static void set_text(json_t *object, const char *key, const char *text)
{
    set(object, key, text_or_null(text));
}

static void set_number(json_t *object, const char *key, json_int_t number)
{
    set(object, key, json_integer(number));
}

static json_t *add_list(json_t *object, const char *key)
{
    json_t *list = json_array();
    set(object, key, list);
    return list;
}

static json_t *add_item(json_t *list)
{
    json_t *item = json_object();
    json_array_append_new(list, item);
    return item;
}

static const char *side_id(const Scenario *scenario, SideId side)
{
    return side == NONE ? NULL : scenario->sides[side].id;
}

static const char *town_name(const Scenario *scenario, TownId town)
{
    return town == NONE ? NULL : scenario->map.towns[town].name;
}

static void set_square(json_t *object, const Scenario *scenario, Square square)
{
    set_text(object, "square", square_name(square).text);
    TownId town = map_ground(&scenario->map, square)->town;
    if (town != NONE)
        set_text(object, "town", town_name(scenario, town));
}

static void set_plan(json_t *object, const char *key, const Scenario *scenario, Plan plan)
{
    json_t *lines = add_list(object, key);
    for (int next = 0; next < plan.count;) {
        g_autoptr(GString) line = g_string_new(NULL);
        next = plan_append_line(line, scenario, plan, next);
        json_array_append_new(lines, text_or_null(line->str));
    }
}

static json_t *contact_label(int label)
{
    return label ? json_sprintf("contact-%d", label) : json_null();
}

static json_t *fact_json(const Fact *fact)
{
    if (fact->text)
        return text_or_null(fact->text);
    return fact->is_switch ? json_boolean(fact->number) : json_integer(fact->number);
}

static void add_barred_verbs(json_t *item, const RuleSystem *rules, const Unit *unit)
{
    json_t *barred = NULL;
    for (int verb = 0; rules->bars && verb < rules->verb_count; verb++) {
        if (!(rules->verbs[verb].subjects & SUBJECT(unit->kind)) || !rules->bars(unit, verb, false))
            continue;
        barred = barred ? barred : add_list(item, "barred");
        json_array_append_new(barred, text_or_null(rules->verbs[verb].name));
    }
}

static void add_unit(json_t *units, Arena *scratch, const Scenario *scenario, const Unit *unit)
{
    const RuleSystem *rules = scenario->rules;
    json_t *item = add_item(units);
    set_text(item, "id", unit->id);
    set_text(item, "name", unit->name);
    if (unit->commander)
        set_text(item, "commander", unit->commander);
    set_text(item, "kind", scenario->rules->kinds[unit->kind].name);
    set_text(item, "side", side_id(scenario, unit->army->side));
    set_text(item, "seat", scenario->seats[unit->seat].id);
    set_square(item, scenario, unit->square);
    set_number(item, "supply", unit_stores(unit));
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        set_number(item, rules->gauges[gauge].name, rules->gauge(scenario, unit, gauge));
    set_number(item, rules->wording.strength, rules->strength(scenario, unit));
    set_number(item, "sight", scenario->rules->sight(scenario, unit));
    Fact facts[FACTS_MAX];
    for (int i = 0, count = scenario->rules->describe(scratch, scenario, unit, facts); i < count;
         i++)
        set(item, facts[i].name, fact_json(&facts[i]));
    add_barred_verbs(item, rules, unit);
    set_plan(item, "ordered", scenario, unit->given);
    set_plan(item, "orders", scenario, unit->plan);
}

static void add_contact(json_t *contacts, const Scenario *scenario, const Contact *contact)
{
    json_t *item = add_item(contacts);
    set(item, "label", contact_label(contact->label));
    set_text(item, "kind", scenario->rules->kinds[contact->kind].name);
    set_text(item, "side", side_id(scenario, contact->side));
    set_square(item, scenario, contact->square);
    set_number(item, "day", contact->day);
    if (!contact->scouted)
        return;
    set_number(item, "scouted", contact->scouted);
    for (int i = 0; scenario->rules->contact_facts[i]; i++)
        set_number(item, scenario->rules->contact_facts[i], contact->facts[i]);
}

static void add_depot(json_t *depots, const Scenario *scenario, const Depot *depot)
{
    json_t *item = add_item(depots);
    set_square(item, scenario, scenario->map.towns[depot->town].square);
    set_text(item, "side", side_id(scenario, depot->army->side));
    set_number(item, "stock", depot->stock);
    set(item, "manned", json_boolean(depot->manned));
    set(item, "main", json_boolean(scenario->sides[depot->army->side].main_depot == depot->town));
    set_plan(item, "orders", scenario, depot->plan);
}

static void add_accounts(json_t *report, json_t *armies, const Scenario *scenario, const Army *army)
{
    const Ledger *ledger = &army->ledger;
    json_t *item = add_item(armies);
    set_text(item, "side", side_id(scenario, army->side));
    set(item, "supplies",
        json_pack("{sI sI sI sI sI}", "opening", ledger->opening, "gained", ledger->gained, "eaten",
                  ledger->eaten, "lost", ledger->lost, "closing", army_supplies(army)));
    json_t *losses = json_object();
    for (int cause = 0; scenario->rules->loss_causes[cause]; cause++)
        set_number(losses, scenario->rules->loss_causes[cause], army->losses[cause]);
    set(item, "losses", losses);
    if (army->briefing)
        set_text(item, "briefing", army->briefing);
    if (scenario->rules->wording.score)
        set_number(item, "score", army->score);
    if (!side_keeps_reserve(scenario, army->side))
        return;
    set_number(item, "reserve", army->reserve);
    if (!json_object_get(report, "reserve"))
        set_number(report, "reserve", army->reserve);
}

static void add_forces(json_t *report, const View *view)
{
    g_autoptr(Arena) scratch = arena_new();
    json_t *units = add_list(report, "units");
    json_t *contacts = add_list(report, "contacts");
    json_t *depots = add_list(report, "depots");
    json_t *armies = add_list(report, "armies");
    EACH (const Army, army, view->armies) {
        EACH (const Unit, unit, army->units)
            add_unit(units, scratch, view->scenario, unit);
        EACH (const Depot, depot, army->depots)
            add_depot(depots, view->scenario, depot);
        add_accounts(report, armies, view->scenario, army);
        if (view->audience == AUDIENCE_GM)
            continue;
        EACH (const Contact, contact, army->contacts)
            add_contact(contacts, view->scenario, contact);
    }
}

static void set_party(json_t *item, const char *key, const Scenario *scenario, const Party *party)
{
    if (party->type == PARTY_SIDE)
        set_text(item, key, side_id(scenario, party->side));
    else if (party->type == PARTY_UNIT)
        set(item, key, party->id ? text_or_null(party->id) : contact_label(party->label));
}

static json_t *value_json(const Scenario *scenario, ValueType type, int value)
{
    if (type == VALUE_SQUARE)
        return text_or_null(square_name(value).text);
    if (type == VALUE_STORE)
        return text_or_null(scenario->rules->unit_fields[value].name);
    return type == VALUE_TOWN ? text_or_null(town_name(scenario, value)) : json_integer(value);
}

static void add_event(json_t *list, const Scenario *scenario, const Event *event, bool foretold)
{
    const EventKind *kind = &scenario->rules->events[event->kind];
    json_t *item = add_item(list);
    g_autoptr(GString) text = g_string_new(NULL);
    event_append(text, scenario, event, foretold ? kind->foretold : kind->text);
    set_text(item, "kind", kind->name);
    if (kind->result)
        set_text(item, "result", kind->result);
    set_text(item, "text", text->str);
    if (kind->again) {
        event_append(g_string_truncate(text, 0), scenario, event, kind->again);
        set_text(item, "again", text->str);
    }
    set_number(item, "day", event->day);
    if (event->square != NONE)
        set_text(item, "square", square_name(event->square).text);
    if (event->who.type != PARTY_ABSENT)
        set_text(item, "side", side_id(scenario, event->who.side));
    set_party(item, kind->who ? kind->who : "unit", scenario, &event->who);
    set_party(item, kind->whom, scenario, kind->whom ? &event->whom : &(Party){0});
    for (int i = 0; i < EVENT_VALUES_MAX && kind->fields[i].name; i++)
        set(item, kind->fields[i].name,
            value_json(scenario, kind->fields[i].type, event->values[i]));
    if (event->who.id || event->whom.id)
        set_text(item, "about", event->who.id ? event->who.id : event->whom.id);
    if (kind->mark)
        set_text(item, "mark", kind->mark);
    if (kind->urgent)
        set(item, "urgent", json_true());
    if (kind->routine)
        set(item, "routine", json_true());
    if (kind->witnesses == WITNESS_ALL)
        set(item, "public", json_true());
    if (kind->witnesses != WITNESS_OWN && event->who.type != PARTY_UNIT)
        set(item, "news", json_true());
}

/* Both lists are in the order of the day's phases, and so is the result. */
static void add_events(json_t *report, const View *view)
{
    json_t *events = add_list(report, "events");
    guint next = 0;
    EACH (const Event, news, view->news) {
        while (next < view->events->len &&
               ((Event *)view->events->pdata[next])->phase < news->phase)
            add_event(events, view->scenario, view->events->pdata[next++], false);
        add_event(events, view->scenario, news, false);
    }
    while (next < view->events->len)
        add_event(events, view->scenario, view->events->pdata[next++], false);
}

static json_t *square_list(const GArray *squares)
{
    json_t *list = json_array();
    for (guint i = 0; i < squares->len; i++)
        json_array_append_new(list,
                              text_or_null(square_name(g_array_index(squares, Square, i)).text));
    return list;
}

/* When its trouble begins, and where it could draw. */
static json_t *outlook_of(const View *view, const Track *track)
{
    const RuleSystem *rules = view->scenario->rules;
    g_autoptr(GString) text = g_string_new(NULL);
    if (track->trouble_on) {
        g_string_printf(text, "%s from %s %d.", rules->events[track->trouble].trouble,
                        rules->wording.turn, track->trouble_on);
        g_string_ascii_up(text);
    } else {
        g_string_printf(text, "%s through %s %d.", rules->wording.untroubled, rules->wording.turn,
                        view->day + track->days);
    }
    if (track->depot != NONE)
        g_string_append_printf(text, " Nearest supplies: %s.",
                               town_name(view->scenario, track->depot));
    return text_or_null(text->str);
}

static void add_track(json_t *tracks, const View *view, const Track *track, const Unit *unit)
{
    const RuleSystem *rules = view->scenario->rules;
    json_t *item = add_item(tracks);
    set_text(item, "unit", unit->id);
    set_text(item, "name", unit->name);
    set_text(item, "seat", view->scenario->seats[unit->seat].id);
    set(item, "trouble_on", track->trouble_on ? json_integer(track->trouble_on) : json_null());
    set_text(item, "trouble", track->trouble_on ? rules->events[track->trouble].trouble : NULL);
    set_text(item, "depot", town_name(view->scenario, track->depot));
    set(item, "outlook", outlook_of(view, track));
    set_number(item, "from_day", view->day + 1);
    json_t *squares = add_list(item, "squares");
    for (int i = 0; i < track->days; i++)
        json_array_append_new(squares, text_or_null(square_name(track->squares[i]).text));
    for (int gauge = 0; gauge < rules->gauge_count; gauge++) {
        json_t *readings = add_list(item, rules->gauges[gauge].name);
        for (int i = 0; i < track->days; i++)
            json_array_append_new(readings, json_integer(track->gauges[gauge][i]));
    }
    if (track->trail)
        set(item, "route", square_list(track->trail));
}

void report_add_forecast(json_t *report, const View *view, const Forecast *forecast, SeatId seat)
{
    const RuleSystem *rules = view->scenario->rules;
    set_text(report, "turn_name", rules->wording.turn);
    json_t *gauges = add_list(report, "gauges");
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        json_array_append_new(gauges, text_or_null(rules->gauges[gauge].name));
    json_t *warnings = add_list(report, "warnings");
    json_t *tracks = add_list(report, "forecast");
    EACH (const Event, warning, forecast->warnings) {
        const Unit *unit = army_find_unit(view_army(view, warning->who.side), warning->who.serial);
        if (seat == NONE || !unit || unit->seat == seat)
            add_event(warnings, view->scenario, warning, true);
    }
    EACH (const Track, track, forecast->tracks) {
        const Unit *unit = army_find_unit(view_army(view, track->side), track->serial);
        if (seat == NONE || unit->seat == seat)
            add_track(tracks, view, track, unit);
    }
}

/* NULL for a trait that the scenario left out, unless it is a choice, whose first is the usual. */
static json_t *trait_json(const Scenario *scenario, const Field *field, int value)
{
    if (field->type == FIELD_CHOICE)
        return text_or_null(field->choices[given_or(value, 0)]);
    if (value == NONE)
        return NULL;
    if (field->type == FIELD_PLACE || field->type == FIELD_TOWN)
        return value_json(scenario, field->type == FIELD_TOWN ? VALUE_TOWN : VALUE_SQUARE, value);
    return field->type == FIELD_SWITCH ? json_boolean(value) : json_integer(value);
}

static void set_traits(json_t *item, const Scenario *scenario, const Field *fields, int count,
                       const int *traits)
{
    for (int i = 0; i < count; i++) {
        json_t *value = trait_json(scenario, &fields[i], traits[i]);
        if (value)
            set(item, fields[i].name, value);
    }
}

typedef struct {
    int left, top, right, bottom;
} Region;

/* A side's reports would otherwise grow with the number of sides, and be mostly noise. */
static Region region_of_interest(const View *view, bool whole_map)
{
    enum { TOWNS_ALWAYS_LISTED = 200, MARGIN = 20 };
    if (whole_map || view->audience < 0 || view->scenario->map.town_count <= TOWNS_ALWAYS_LISTED)
        return (Region){0, 0, MAP_SIDE_MAX, MAP_SIDE_MAX};
    Region region = {MAP_SIDE_MAX, MAP_SIDE_MAX, 0, 0};
    EACH (const Unit, unit, view_army(view, view->audience)->units) {
        int x = square_x(unit->square);
        int y = square_y(unit->square);
        region = (Region){MIN(region.left, x - MARGIN), MIN(region.top, y - MARGIN),
                          MAX(region.right, x + MARGIN), MAX(region.bottom, y + MARGIN)};
    }
    return region;
}

static void add_towns(json_t *report, const View *view, bool whole_map)
{
    const Scenario *scenario = view->scenario;
    Region region = region_of_interest(view, whole_map);
    json_t *towns = add_list(report, "towns");
    for (TownId town = 0; town < scenario->map.town_count; town++) {
        int x = square_x(scenario->map.towns[town].square);
        int y = square_y(scenario->map.towns[town].square);
        if ((x < region.left || x > region.right || y < region.top || y > region.bottom) &&
            view->towns[town].side != view->audience)
            continue;
        json_t *item = add_item(towns);
        set_square(item, scenario, scenario->map.towns[town].square);
        set_text(item, "side", side_id(scenario, view->towns[town].side));
        set_traits(item, scenario, scenario->rules->town_fields, scenario->rules->town_field_count,
                   scenario->map.towns[town].traits);
    }
}

json_t *report_json(const View *view, SeatId seat, const char *campaign)
{
    const Scenario *scenario = view->scenario;
    json_t *report = json_object();
    set_text(report, "campaign", campaign);
    set_text(report, "title", scenario->title);
    set_number(report, "day", view->day);
    set_number(report, "days", scenario->days);
    if (view->audience < 0) {
        set_text(report, "audience", view->audience == AUDIENCE_GM ? "gm" : "public");
    } else {
        set_text(report, "audience", seat == NONE ? "side" : "seat");
        set_text(report, "side", side_id(scenario, view->audience));
    }
    if (seat != NONE)
        set_text(report, "seat", scenario->seats[seat].id);
    add_forces(report, view);
    add_events(report, view);
    report_add_forecast(report, view, &view->forecast, NONE);
    add_towns(report, view, false);
    if (view->outcome.over)
        set(report, "outcome",
            json_pack("{so sb}", "winner", text_or_null(side_id(scenario, view->outcome.winner)),
                      "decisive", view->outcome.decisive));
    if (seat != NONE && !view->outcome.over) {
        g_autofree char *sheet = standing_sheet(view, seat, campaign);
        set_text(report, "order_sheet", sheet);
    }
    return report;
}

void report_add_reach(json_t *report, const View *view)
{
    g_autoptr(Pathfinder) paths = pathfinder_new(&view->scenario->map);
    g_autoptr(GArray) squares = g_array_new(false, false, sizeof(Square));
    if (view->scenario->rules->list_fed_squares)
        view->scenario->rules->list_fed_squares(view, paths, squares);
    set(report, "in_reach", square_list(squares));
    add_towns(report, view, true);
}

json_t *report_side(const Scenario *scenario, const Side *side)
{
    json_t *item = json_pack("{ss ss}", "id", side->id, "name", side->name);
    set_traits(item, scenario, scenario->rules->side_fields, scenario->rules->side_field_count,
               side->traits);
    return item;
}

json_t *report_line_errors(const Orders *orders)
{
    json_t *errors = json_array();
    EACH (const LineError, error, orders->errors) {
        json_t *item = add_item(errors);
        set_number(item, "line", error->line);
        set_text(item, "text", error->text);
        set_text(item, "message", error->message);
    }
    return errors;
}

static void add_road_from(json_t *roads, const Map *map, Square from, Direction direction)
{
    Square to = map_road_end(map, from, direction);
    if (to != NONE)
        json_array_append_new(roads,
                              json_pack("[ss]", square_name(from).text, square_name(to).text));
}

json_t *report_map(const Map *map)
{
    json_t *document = json_object();
    json_t *terrain = add_list(document, "terrain");
    json_t *roads = add_list(document, "roads");
    json_t *towns = add_list(document, "towns");
    g_autofree char *row = g_malloc0(map->width + 1);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            row[x] = TERRAIN_SYMBOLS[map_ground(map, square_at(x, y))->terrain];
            add_road_from(roads, map, square_at(x, y), EAST);
            add_road_from(roads, map, square_at(x, y), SOUTH);
        }
        json_array_append_new(terrain, text_or_null(row));
    }
    for (const Town *town = map->towns; town < map->towns + map->town_count; town++)
        json_array_append_new(towns, json_pack("{ss ss}", "name", town->name, "square",
                                               square_name(town->square).text));
    return document;
}
