#include "rules/core/event.h"

#include "rules/core/system.h"
#include "rules/core/words.h"

#include <string.h>

Party party_of(const Unit *unit)
{
    return (Party){PARTY_UNIT, unit->army->side, unit->kind, unit->serial, unit->id, unit->name, 0};
}

Party party_of_side(SideId side)
{
    return (Party){.type = PARTY_SIDE, .side = side};
}

static Party party_as_seen_by(Party party, SideId side)
{
    if (party.side != side)
        return (Party){party.type, party.side, party.kind, .label = party.label};
    party.label = 0;
    return party;
}

Event *event_as_seen_by(Arena *arena, const Event *event, SideId side)
{
    Event *seen = ARENA_COPY(arena, event, 1);
    seen->who = party_as_seen_by(event->who, side);
    seen->whom = party_as_seen_by(event->whom, side);
    return seen;
}

static void append_party(GString *out, const Scenario *scenario, const Party *party, bool opens)
{
    if (party->type == PARTY_SIDE) {
        g_string_append(out, scenario->sides[party->side].name);
    } else if (party->name) {
        g_string_append(out, party->name);
    } else {
        WORDS_APPEND(out, opens ? "An" : "an", " enemy ", scenario->rules->kinds[party->kind].noun);
        if (party->label)
            WORDS_APPEND(out, " (contact ", words_digits(party->label).text, ")");
    }
}

/* `nouns` is "step|steps", or nullptr for the bare number. */
static void append_count(GString *out, int count, const char *nouns)
{
    words_append_number(out, count);
    if (!nouns)
        return;
    const char *plural = strchr(nouns, '|') + 1;
    g_string_append_c(out, ' ');
    if (count == 1)
        g_string_append_len(out, nouns, plural - nouns - 1);
    else
        g_string_append(out, plural);
}

static int find_field(const EventField *fields, const char *name)
{
    int index = 0;
    while (g_strcmp0(fields[index].name, name) != 0) {
        index++;
        g_assert(index < EVENT_VALUES_MAX);
    }
    return index;
}

static void append_field(GString *out, const Scenario *scenario, const Event *event, char *name)
{
    const EventField *fields = scenario->rules->events[event->kind].fields;
    const Field *stores = scenario->rules->unit_fields;
    char *colon = strchr(name, ':');
    const char *nouns = colon ? colon + 1 : nullptr;
    if (colon)
        *colon = '\0';
    if (nouns && !strchr(nouns, '|'))
        nouns = stores[event->values[find_field(fields, nouns)]].nouns;
    int index = find_field(fields, name);
    int value = event->values[index];
    switch (fields[index].type) {
    case VALUE_NUMBER:
        append_count(out, value, nouns);
        break;
    case VALUE_MODIFIER:
        if (value != 0)
            g_string_append_printf(out, "%+d", value);
        break;
    case VALUE_SQUARE:
        map_append_place(out, &scenario->map, value);
        break;
    case VALUE_TOWN:
        g_string_append(out, scenario->map.towns[value].name);
        break;
    case VALUE_STORE:
        g_string_append(out, strchr(stores[value].nouns, '|') + 1);
        break;
    }
}

void event_append(GString *out, const Scenario *scenario, const Event *event, const char *words)
{
    size_t start = out->len;
    for (const char *brace; (brace = strchr(words, '{'));) {
        g_string_append_len(out, words, brace - words);
        char name[64];
        char *past = memccpy(name, brace + 1, '}', sizeof name);
        g_assert(past);
        past[-1] = '\0';
        words = brace + 1 + (past - name);
        if (g_str_equal(name, "who"))
            append_party(out, scenario, &event->who, out->len == start);
        else if (g_str_equal(name, "whom"))
            append_party(out, scenario, &event->whom, out->len == start);
        else if (g_str_equal(name, "square"))
            map_append_place(out, &scenario->map, event->square);
        else if (g_str_equal(name, "day"))
            g_string_append(out, words_digits(event->day).text);
        else if (g_str_equal(name, "when"))
            WORDS_APPEND(out, scenario->rules->wording.turn, " ", words_digits(event->day).text);
        else
            append_field(out, scenario, event, name);
    }
    g_string_append(out, words);
}
