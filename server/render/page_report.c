#include "server/render/page_report.h"

#include "server/render/map_legend.h"
#include "server/render/map_svg.h"
#include "server/render/story.h"

static json_t *text_list(const GPtrArray *texts)
{
    json_t *list = json_array();
    EACH (const char, text, texts)
        json_array_append_new(list, json_string_nocheck(text));
    return list;
}

static json_t *take_text(char *text)
{
    g_autofree char *owned = text;
    return json_string_nocheck(owned);
}

/* Mustache cannot ask whether a list is empty without walking it, so a list is put under "items".
 */
static void set_section(json_t *model, const char *key, json_t *list)
{
    if (json_array_size(list) > 0)
        json_object_set_new(model, key, json_pack("{so}", "items", list));
    else
        json_decref(list);
}

static void add_story(json_t *model, const json_t *report, const Scenario *scenario)
{
    g_autoptr(Story) story = story_new(report, scenario);
    json_t *chapters = json_array();
    EACH (const Chapter, chapter, story->chapters)
        json_array_append_new(chapters,
                              json_pack("{ss ss ss}", "subject", chapter->subject, "orders",
                                        chapter->orders, "text", chapter->text));
    set_section(model, "attention", text_list(story->attention));
    set_section(model, "chapters", chapters);
    set_section(model, "elsewhere", text_list(story->elsewhere));
    set_section(model, "news", text_list(story->news));

    json_t *briefing = json_array();
    EACH_ITEM (army, report, "armies") {
        g_auto(GStrv) paragraphs =
            g_strsplit(field_text(army, "briefing") ? field_text(army, "briefing") : "", "\n", -1);
        for (char **paragraph = paragraphs; *paragraph; paragraph++)
            if (**paragraph)
                json_array_append_new(briefing, json_string_nocheck(*paragraph));
    }
    set_section(model, "briefing", briefing);
}

static json_t *unit_row(const json_t *unit, const Scenario *scenario)
{
    return json_pack("{ss ss so so so so}", "id", field_text(unit, "id"), "name",
                     field_text(unit, "name"), "place", take_text(story_place(unit)), "strength",
                     take_text(story_strength(unit, scenario)), "gauges",
                     take_text(story_gauges(unit, scenario)), "remark",
                     take_text(story_unit_remark(unit)));
}

static void add_tables(json_t *model, const json_t *report, const Scenario *scenario)
{
    g_autoptr(Arena) scratch = arena_new();
    json_t *commands = json_array();
    const GPtrArray *by_seat = story_commands(scratch, report, scenario);
    EACH (const Command, command, by_seat) {
        json_t *rows = json_array();
        EACH (const json_t, unit, command->units)
            json_array_append_new(rows, unit_row(unit, scenario));
        json_array_append_new(commands,
                              json_pack("{ss so}", "command", command->seat->name, "rows", rows));
    }
    set_section(model, "commands", commands);
    json_object_set_new(model, "strength_heading", take_text(story_strength_heading(scenario)));
    json_object_set_new(model, "gauges_heading", take_text(story_gauges_heading(scenario)));
    json_object_set_new(model, "ahead_heading", json_string(story_ahead_heading(report)));

    json_t *contacts = json_array();
    EACH_ITEM (contact, report, "contacts")
        json_array_append_new(
            contacts, json_pack("{ss so}", "number", strchr(field_text(contact, "label"), '-') + 1,
                                "text", take_text(story_contact(contact, report, scenario))));
    set_section(model, "contacts", contacts);

    json_t *depots = json_array();
    EACH_ITEM (depot, report, "depots")
        json_array_append_new(depots,
                              json_pack("{so sI so}", "place", take_text(story_place(depot)),
                                        "stock", field_number(depot, "stock"), "remark",
                                        take_text(story_depot_remark(depot, report, scenario))));
    set_section(model, "depots", depots);

    json_t *outlooks = json_array();
    EACH_ITEM (track, report, "forecast")
        if (field_is(track, "seat", field_text(report, "seat")))
            json_array_append_new(outlooks,
                                  json_pack("{ss so}", "name", field_text(track, "name"), "text",
                                            json_incref(json_object_get(track, "outlook"))));
    set_section(model, "outlooks", outlooks);
    set_section(model, "holdings", text_list(story_holdings(scratch, report, scenario)));
}

json_t *page_map(const json_t *report, const Scenario *scenario)
{
    return json_pack("{so so}", "map", take_text(map_svg_element(report, scenario)), "legend",
                     map_legend(report, scenario));
}

json_t *page_report(const json_t *report, const Scenario *scenario)
{
    static const char *const copied[] = {"day",       "days",   "reserve", "dice_commitment",
                                         "dice_seed", "record", "side",    "seat",
                                         "turn_name"};
    json_t *model = page_map(report, scenario);
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++)
        if (json_object_get(report, copied[i]))
            json_object_set(model, copied[i], json_object_get(report, copied[i]));
    json_object_set_new(model, "reader", take_text(story_reader(report, scenario)));
    json_object_set_new(model, "dateline", take_text(story_dateline(report)));
    const char *winner = field_text(json_object_get(report, "outcome"), "winner");
    if (winner)
        json_object_set_new(model, "victor", json_string(side_name(scenario, winner)));
    set_section(model, "messages", json_incref(json_object_get(report, "messages")));
    add_story(model, report, scenario);
    add_tables(model, report, scenario);
    return model;
}
