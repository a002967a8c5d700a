#include "server/render/gazette.h"

#include "rules/core/words.h"

enum { SIDES_NAMED_MAX = 6, SENTENCES_A_PARAGRAPH = 3 };

static void add_paragraph(json_t *paragraphs, GString *text)
{
    if (text->len > 0)
        json_array_append_new(paragraphs, json_string_nocheck(g_strchomp(text->str)));
    g_string_truncate(text, 0);
}

/* The news that comes latest in a day, such as a town's fall, is what the rest led to. */
static json_t *headline_of(const View *common)
{
    static const char *const quiet[] = {"The armies are on the march", "No news from the front",
                                        "All quiet"};
    if (common->day == 0)
        return json_string("The armies take the field");
    if (common->news->len == 0)
        return json_string(quiet[common->day % G_N_ELEMENTS(quiet)]);
    const Event *last = common->news->pdata[common->news->len - 1];
    g_autoptr(GString) text = g_string_new(NULL);
    event_append(text, common->scenario, last,
                 common->scenario->rules->events[last->kind].headline);
    return json_string_nocheck(text->str);
}

static void append_standing(GString *text, const View *common)
{
    const Scenario *scenario = common->scenario;
    if (scenario->side_count > SIDES_NAMED_MAX || scenario->map.town_count == 0)
        return;
    int towns[SIDES_NAMED_MAX] = {0};
    for (TownId town = 0; town < scenario->map.town_count; town++)
        if (common->towns[town].side != NONE)
            towns[common->towns[town].side]++;
    g_string_append_printf(text, "Of the %d towns, %s %s %d", scenario->map.town_count,
                           scenario->sides[0].name, common->outcome.over ? "ends with" : "holds",
                           towns[0]);
    for (SideId side = 1; side < scenario->side_count; side++) {
        words_append_separator(text, side, scenario->side_count, "and");
        g_string_append_printf(text, "%s %d", scenario->sides[side].name, towns[side]);
    }
    g_string_append(text, ". ");
}

/* The news as lists of events that differ only in their places. */
static GPtrArray *group_news(Arena *arena, const View *common)
{
    GPtrArray *groups = arena_list(arena);
    GHashTable *by_subject = arena_table(arena);
    EACH (Event, event, common->news) {
        const char *subject =
            arena_printf(arena, "%d %d %d", event->kind, event->who.side, event->whom.side);
        if (!g_hash_table_contains(by_subject, subject)) {
            g_ptr_array_add(groups, arena_list(arena));
            g_hash_table_insert(by_subject, (char *)subject, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_subject, subject), event);
    }
    return groups;
}

static void append_group(GString *text, const Scenario *scenario, const GPtrArray *events)
{
    const Event *first = events->pdata[0];
    const EventKind *kind = &scenario->rules->events[first->kind];
    g_auto(GStrv) halves =
        g_strsplit(kind->chronicle ? kind->chronicle : kind->text, "{places}", 2);
    event_append(text, scenario, first, halves[0]);
    for (guint i = 0; halves[1] && i < events->len; i++) {
        Square square = ((const Event *)events->pdata[i])->square;
        TownId town = map_ground(&scenario->map, square)->town;
        words_append_separator(text, (int)i, (int)events->len, "and");
        if (town == NONE)
            g_string_append(text, square_name(square).text);
        else
            g_string_append(text, scenario->map.towns[town].name);
    }
    event_append(text, scenario, first, halves[1] ? halves[1] : "");
    g_string_append_c(text, ' ');
}

json_t *gazette_issue(const View *common)
{
    const Scenario *scenario = common->scenario;
    json_t *paragraphs = json_array();
    g_autoptr(GString) text = g_string_new(NULL);
    if (common->day == 0)
        g_string_append(
            text,
            scenario->description
                ? scenario->description
                : "The commanders have their instructions, and the first marches are expected.");
    else if (common->news->len == 0)
        g_string_append(text,
                        "There is no word of a battle, and no town has changed hands. Where the "
                        "columns are, their commanders are not saying.");
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *groups = group_news(scratch, common);
    EACH (const GPtrArray, group, groups) {
        if (group_index % SENTENCES_A_PARAGRAPH == 0)
            add_paragraph(paragraphs, text);
        append_group(text, scenario, group);
    }
    add_paragraph(paragraphs, text);

    append_standing(text, common);
    int left = scenario->days - common->day;
    if (!common->outcome.over)
        g_string_append_printf(text, "The campaign has at most %d %s%s to run.", left,
                               scenario->rules->wording.turn, left == 1 ? "" : "s");
    add_paragraph(paragraphs, text);
    return json_pack("{si so so}", "day", common->day, "headline", headline_of(common),
                     "paragraphs", paragraphs);
}
