#include "server/render/gazette.h"

enum { SIDES_NAMED_MAX = 6, SENTENCES_A_PARAGRAPH = 4 };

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
                                        "A quiet day"};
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
    for (SideId side = 1; side < scenario->side_count; side++)
        g_string_append_printf(text, "%s %s %d", side == scenario->side_count - 1 ? " and" : ",",
                               scenario->sides[side].name, towns[side]);
    g_string_append(text, ". ");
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
        g_string_append(text, "No battle was fought today, and no town changed hands. Where the "
                              "columns are, their commanders are not saying.");
    EACH (const Event, event, common->news) {
        bool new_subject =
            event_index > 0 &&
            event->phase != ((const Event *)common->news->pdata[event_index - 1])->phase;
        if (new_subject || event_index % SENTENCES_A_PARAGRAPH == 0)
            add_paragraph(paragraphs, text);
        const EventKind *kind = &scenario->rules->events[event->kind];
        event_append(text, scenario, event, kind->text);
        g_string_append_c(text, ' ');
    }
    add_paragraph(paragraphs, text);

    append_standing(text, common);
    int left = scenario->days - common->day;
    if (!common->outcome.over)
        g_string_append_printf(
            text, left == 1 ? "%d day remains, at most." : "%d days remain, at most.", left);
    add_paragraph(paragraphs, text);
    return json_pack("{si so so}", "day", common->day, "headline", headline_of(common),
                     "paragraphs", paragraphs);
}
