#include "server/render/report_parts.h"

#include "rules/core/words.h"

static void set_party(Item item, const char *key, const Party *party)
{
    if (party->type == PARTY_SIDE)
        item_side(item, key, party->side);
    else if (party->type == PARTY_UNIT)
        item_set(item, key,
                 party->id ? scribe_word(item.scribe, party->id)
                           : scribe_contact(item.scribe, party->label));
}

static void add_event(Scribe *scribe, json_t *list, const Event *event, bool foretold)
{
    const Scenario *scenario = scribe->scenario;
    const EventKind *kind = &scenario->rules->events[event->kind];
    Item item = scribe_add_item(scribe, list);
    event_append(scribe->draft, scenario, event, foretold ? kind->foretold : kind->text);
    item_word(item, "kind", kind->name);
    if (kind->result)
        item_word(item, "result", kind->result);
    item_set(item, "text", scribe_take_draft(scribe));
    if (kind->again) {
        event_append(scribe->draft, scenario, event, kind->again);
        item_set(item, "again", scribe_take_draft(scribe));
    }
    item_number(item, "day", event->day);
    if (event->square != NONE)
        item_square(item, "square", event->square);
    if (event->who.type != PARTY_ABSENT)
        item_side(item, "side", event->who.side);
    set_party(item, kind->who ? kind->who : "unit", &event->who);
    set_party(item, kind->whom, kind->whom ? &event->whom : &(Party){});
    for (int i = 0; i < EVENT_VALUES_MAX && kind->fields[i].name; i++)
        item_set(item, kind->fields[i].name,
                 scribe_value(scribe, kind->fields[i].type, event->values[i]));
    if (event->who.id || event->whom.id)
        item_word(item, "about", event->who.id ? event->who.id : event->whom.id);
    if (kind->mark)
        item_word(item, "mark", kind->mark);
    if (kind->urgent)
        item_set(item, "urgent", json_true());
    if (kind->routine)
        item_set(item, "routine", json_true());
    if (kind->witnesses == WITNESS_ALL)
        item_set(item, "public", json_true());
    if (kind->witnesses != WITNESS_OWN && event->who.type != PARTY_UNIT)
        item_set(item, "news", json_true());
}

/* Both lists are in the order of the day's phases, and so is the result. */
void report_set_events(Item report, const View *view)
{
    json_t *events = item_add_list(report, "events");
    guint next = 0;
    EACH (const Event, news, view->news) {
        while (next < view->events->len &&
               ((Event *)view->events->pdata[next])->phase < news->phase)
            add_event(report.scribe, events, view->events->pdata[next++], false);
        add_event(report.scribe, events, news, false);
    }
    while (next < view->events->len)
        add_event(report.scribe, events, view->events->pdata[next++], false);
}

/* When its trouble begins, and where it could draw. */
static json_t *outlook_of(Scribe *scribe, const View *view, const Track *track)
{
    const RuleSystem *rules = view->scenario->rules;
    if (track->trouble_on) {
        WORDS_APPEND(scribe->draft, rules->events[track->trouble].trouble, " from ",
                     rules->wording.turn, " ", words_digits(track->trouble_on).text, ".");
        g_string_ascii_up(scribe->draft);
    } else {
        WORDS_APPEND(scribe->draft, rules->wording.untroubled, " through ", rules->wording.turn,
                     " ", words_digits(view->day + track->days).text, ".");
    }
    if (track->depot != NONE)
        WORDS_APPEND(scribe->draft,
                     " Nearest supplies: ", view->scenario->map.towns[track->depot].name, ".");
    return scribe_take_draft(scribe);
}

static void add_track(Scribe *scribe, json_t *tracks, const View *view, const Track *track,
                      const Unit *unit)
{
    const RuleSystem *rules = view->scenario->rules;
    Item item = scribe_add_item(scribe, tracks);
    item_word(item, "unit", unit->id);
    item_word(item, "name", unit->name);
    item_word(item, "seat", view->scenario->seats[unit->seat].id);
    item_set(item, "trouble_on",
             track->trouble_on ? scribe_number(scribe, track->trouble_on) : json_null());
    item_word(item, "trouble", track->trouble_on ? rules->events[track->trouble].trouble : nullptr);
    item_set(item, "depot", scribe_town(scribe, track->depot));
    item_set(item, "outlook", outlook_of(scribe, view, track));
    item_number(item, "from_day", view->day + 1);
    json_t *squares = item_add_list(item, "squares");
    for (int i = 0; i < track->days; i++)
        json_array_append_new(squares, scribe_square(scribe, track->squares[i]));
    for (int gauge = 0; gauge < rules->gauge_count; gauge++) {
        json_t *readings = item_add_list(item, rules->gauges[gauge].name);
        for (int i = 0; i < track->days; i++)
            json_array_append_new(readings, scribe_number(scribe, track->gauges[gauge][i]));
    }
    if (track->trail)
        item_set(item, "route", scribe_squares(scribe, track->trail));
}

void report_set_forecast(Item report, const View *view, const Forecast *forecast, SeatId seat)
{
    const RuleSystem *rules = view->scenario->rules;
    item_word(report, "turn_name", rules->wording.turn);
    json_t *gauges = item_add_list(report, "gauges");
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        json_array_append_new(gauges, scribe_word(report.scribe, rules->gauges[gauge].name));
    json_t *warnings = item_add_list(report, "warnings");
    json_t *tracks = item_add_list(report, "forecast");
    EACH (const Event, warning, forecast->warnings) {
        const Unit *unit = army_find_unit(view_army(view, warning->who.side), warning->who.serial);
        if (seat == NONE || !unit || unit->seat == seat)
            add_event(report.scribe, warnings, warning, true);
    }
    EACH (const Track, track, forecast->tracks) {
        const Unit *unit = army_find_unit(view_army(view, track->side), track->serial);
        if (seat == NONE || unit->seat == seat)
            add_track(report.scribe, tracks, view, track, unit);
    }
}
