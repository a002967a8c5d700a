#include "server/render/despatch.h"

#include "rules/core/words.h"
#include "server/render/muster_roll.h"
#include "server/render/prose.h"
#include "server/render/sketch.h"
#include "server/render/story.h"

enum { CRIB_WIDTH = 26, LEAD_WIDTH = 12 };

static void append_title(GString *out, const json_t *report, const Scenario *scenario)
{
    g_autofree char *title = g_utf8_strup(scenario->title, -1);
    g_autofree char *reader = story_reader(report, scenario);
    g_autofree char *dateline = story_dateline(report);
    prose_rule(out, '=');
    prose_wrap(out, "", title);
    prose_wrap(out, "", reader);
    prose_wrap(out, "", dateline);
    if (field_text(report, "preview"))
        prose_wrap(out, "",
                   field_is(report, "preview", "trial") ? "A PREVIEW, WITH TRIAL DICE"
                                                        : "HELD, AND NOT YET PUBLISHED");
    prose_rule(out, '=');
    const json_t *outcome = json_object_get(report, "outcome");
    if (field_text(outcome, "winner"))
        prose_wrapf(out, "", "THE END. %s has won.",
                    side_name(scenario, field_text(outcome, "winner")));
    else if (outcome)
        prose_wrap(out, "", "THE END. It is a draw.");
    if (field_text(report, "next_deadline_local"))
        prose_wrapf(out, "", "Orders for %s %d are due by %s.", scenario->rules->wording.turn,
                    (int)field_number(report, "day") + 1,
                    field_text(report, "next_deadline_local"));
}

static void append_items(GString *out, const char *heading, const GPtrArray *items)
{
    if (items->len > 0)
        prose_heading(out, heading);
    EACH (const char, text, items)
        prose_wrap(out, "* ", text);
}

static void append_briefings(GString *out, const json_t *report)
{
    EACH_ITEM (army, report, "armies") {
        if (!field_text(army, "briefing"))
            continue;
        prose_heading(out, "BRIEFING");
        prose_paragraphs(out, field_text(army, "briefing"));
    }
}

static void append_messages(GString *out, const json_t *report)
{
    EACH_ITEM (message, report, "messages") {
        if (message_index == 0)
            prose_heading(out, "LETTERS, AND WORD FROM THE GM");
        else
            g_string_append_c(out, '\n');
        prose_wrapf(out, "", "%s:", field_text(message, "heading"));
        /* Behind a bar, so that nobody's words can pass for a part of the report. */
        g_autoptr(GString) text = g_string_new(nullptr);
        g_auto(GStrv) lines = g_strsplit(field_text(message, "text"), "\n", -1);
        for (char **line = lines; *line; line++)
            prose_wrap(text, "  ", *line);
        for (gsize at = 0; at < text->len; at++)
            g_string_append_c(out, (at == 0 || text->str[at - 1] == '\n') && text->str[at] == ' '
                                       ? '|'
                                       : text->str[at]);
    }
}

static void append_proof(GString *out, const json_t *report)
{
    static const char *const proofs[][2] = {
        {"dice_commitment", "The SHA-256 of today's dice seed was published as"},
        {"dice_seed", "The seed was"},
        {"record", "The SHA-256 of the signed record of the campaign so far is"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(proofs); i++)
        if (field_text(report, proofs[i][0]))
            g_string_append_printf(out, "\n%s\n%s\n", proofs[i][1],
                                   field_text(report, proofs[i][0]));
}

static void append_orders(GString *out, const Story *story)
{
    if (story->chapters->len > 0)
        prose_heading(out, "WHAT BECAME OF THE ORDERS");
    EACH (const Chapter, chapter, story->chapters) {
        if (chapter_index > 0)
            g_string_append_c(out, '\n');
        prose_wrap_titled(out, chapter->subject, chapter->orders);
        prose_wrap(out, "    ", chapter->text);
    }
}

/* A row of the unit's next evenings: a gauge's readings unless `gauge` is nullptr, and its squares.
 */
static void append_evenings(GString *out, const json_t *track, const char *gauge, bool places)
{
    g_autofree char *lead = g_strconcat("    ", gauge ? gauge : "at", nullptr);
    prose_cell(out, lead, LEAD_WIDTH);
    const json_t *readings = gauge ? json_object_get(track, gauge) : nullptr;
    g_autoptr(GString) cell = g_string_new(nullptr);
    EACH_ITEM (square, track, "squares") {
        Digits reading = words_digits(json_integer_value(json_array_get(readings, square_index)));
        WORDS_APPEND(g_string_truncate(cell, 0), gauge ? reading.text : "", gauge ? " " : "",
                     places ? json_string_value(square) : "");
        prose_cell(out, cell->str, (TEXT_COLUMNS - LEAD_WIDTH) / FORECAST_DAYS);
    }
    prose_end_line(out);
}

static void append_forecast(GString *out, const json_t *holder)
{
    g_autofree char *ahead = g_ascii_strup(story_ahead_heading(holder), -1);
    g_autofree char *heading = g_strconcat(ahead, ", IF ORDERS STAND", nullptr);
    bool headed = false;
    EACH_ITEM (track, holder, "forecast") {
        if (field_text(holder, "seat") && !field_is(track, "seat", field_text(holder, "seat")))
            continue;
        if (!headed)
            prose_heading(out, heading);
        headed = true;
        prose_wrap_titled(out, field_text(track, "name"), field_text(track, "outlook"));
        if (json_array_size(json_object_get(track, "squares")) == 0)
            continue;
        EACH_ITEM (gauge, holder, "gauges")
            append_evenings(out, track, json_string_value(gauge), gauge_index == 0);
        if (json_array_size(json_object_get(holder, "gauges")) == 0)
            append_evenings(out, track, nullptr, true);
    }
}

/* The orders that the seat's commanded units can be given. */
static void append_crib(GString *out, const json_t *report, const Scenario *scenario)
{
    const RuleSystem *rules = scenario->rules;
    unsigned subjects = json_array_size(json_object_get(report, "depots")) > 0 ? SUBJECT_TOWN : 0;
    for (int kind = 0; kind < rules->kind_count; kind++)
        subjects |= rules->kinds[kind].commanded ? SUBJECT(kind) : 0;
    for (const Verb *verb = rules->verbs; verb < rules->verbs + rules->verb_count; verb++) {
        if (!(verb->subjects & subjects))
            continue;
        g_autoptr(GString) usage = g_string_new(nullptr);
        g_autoptr(GString) lead = g_string_new(nullptr);
        verb_append_usage(usage, verb);
        const char *options = usage->len < CRIB_WIDTH ? nullptr : strstr(usage->str, " [");
        prose_cell(
            lead,
            g_string_truncate(usage, options ? (gsize)(options - usage->str) : usage->len)->str,
            CRIB_WIDTH);
        prose_wrap(out, lead->str, verb->help);
    }
    g_string_append_printf(
        out,
        "THEN joins orders, as in  %s\n"
        "READY, on a line of its own, lets the %s run once all have said it.\n\n",
        rules->wording.example, rules->wording.turn);
}

static void append_sheet(GString *out, const json_t *report, const Scenario *scenario)
{
    if (!field_text(report, "order_sheet"))
        return;
    prose_heading(out,
                  field_is(report, "turn_name", "day") ? "TOMORROW'S SHEET" : "THE NEXT SHEET");
    append_crib(out, report, scenario);
    prose_wrap(out, "",
               "Sent as it is, this changes nothing. To correct a sheet that you have "
               "sent, send it all again with a higher REVISION.");
    g_string_append_printf(out, "\n%s", field_text(report, "order_sheet"));
}

char *despatch_report(const json_t *report, const Scenario *scenario)
{
    g_autoptr(Story) story = story_new(report, scenario);
    GString *out = g_string_new(nullptr);
    append_title(out, report, scenario);
    append_items(out, "NEEDS YOUR ATTENTION", story->attention);
    if (story->attention->len == 0 && field_text(report, "seat")) {
        prose_heading(out, "NEEDS YOUR ATTENTION");
        prose_wrap(out, "", "Nothing is amiss.");
    }
    append_briefings(out, report);
    append_messages(out, report);
    append_orders(out, story);
    append_items(out, "ELSEWHERE IN THE ARMY", story->elsewhere);
    g_autofree char *turn = g_ascii_strup(scenario->rules->wording.turn, -1);
    append_items(out, arena_printf(story->arena, "THE %s'S NEWS", turn), story->news);
    muster_roll_append_enemy(out, report, scenario);
    muster_roll_append_units(out, report, scenario);
    append_forecast(out, report);
    muster_roll_append_depots(out, report, scenario);
    prose_heading(out, "THE MAP");
    sketch_append(out, report, scenario);
    muster_roll_append_towns(out, report, scenario);
    append_proof(out, report);
    append_sheet(out, report, scenario);
    return g_string_free(out, false);
}

char *despatch_answer(const json_t *answer)
{
    GString *out = g_string_new(nullptr);
    size_t errors = json_array_size(json_object_get(answer, "errors"));
    if (field_text(answer, "receipt"))
        prose_wrapf(out, "", "Revision %d of your orders for %s %d is on file.",
                    (int)field_number(answer, "revision"),
                    field_text(answer, "turn_name") ? field_text(answer, "turn_name") : "day",
                    (int)field_number(answer, "day"));
    else
        prose_wrap(out, "", "This was only a check. Nothing has been filed.");
    EACH_ITEM (remark, answer, "remarks")
        prose_wrap(out, "", json_string_value(remark));
    if (errors > 0)
        prose_heading(out, "LINES THAT WILL NOT BE OBEYED");
    EACH_ITEM (error, answer, "errors")
        prose_wrapf(out, "* ", "line %d, \"%s\": %s", (int)field_number(error, "line"),
                    field_text(error, "text"), field_text(error, "message"));
    EACH_ITEM (warning, answer, "warnings") {
        if (warning_index == 0)
            prose_heading(out, "WARNINGS");
        prose_wrap(out, "* ", field_text(warning, "text"));
    }
    append_forecast(out, answer);
    if (field_text(answer, "standing")) {
        prose_heading(out, field_text(answer, "receipt") ? "THE ORDERS THAT NOW STAND"
                                                         : "THE ORDERS THAT WOULD STAND");
        g_string_append(out, field_text(answer, "standing"));
    }
    if (field_text(answer, "receipt"))
        g_string_append_printf(out, "\n%s", field_text(answer, "receipt"));
    return g_string_free(out, false);
}
