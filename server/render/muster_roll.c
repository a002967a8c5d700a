#include "server/render/muster_roll.h"

#include "rules/core/words.h"
#include "server/render/prose.h"
#include "server/render/story.h"

enum { ID_WIDTH = 15, NAME_WIDTH = 24, PLACE_WIDTH = 17, STRENGTH_WIDTH = 7, STOCK_WIDTH = 6 };

void muster_roll_append_enemy(GString *out, const json_t *report, const Scenario *scenario)
{
    if (!field_text(report, "side"))
        return;
    prose_heading(out, "THE ENEMY");
    EACH_ITEM (contact, report, "contacts") {
        g_autofree char *text = story_contact(contact, report, scenario);
        g_autoptr(GString) lead = g_string_new(nullptr);
        prose_cell(lead, field_text(contact, "label"), ID_WIDTH + 1);
        prose_wrap(out, g_strdelimit(lead->str, "-", ' '), text);
    }
    if (json_array_size(json_object_get(report, "contacts")) == 0)
        prose_wrap(out, "", "No enemy has been seen.");
}

/* The columns of figures are as wide as their headings, and the names have what is left. */
typedef struct {
    int name, strength, gauges;
} Widths;

static void append_figure(GString *out, const char *figure, int width)
{
    words_append_repeated(out, ' ', MAX(width - (int)strlen(figure), 0));
    g_string_append(out, figure);
}

static void append_unit(GString *out, const json_t *unit, const Scenario *scenario, Widths widths)
{
    g_autofree char *strength = story_strength(unit, scenario);
    g_autofree char *gauges = story_gauges(unit, scenario);
    g_autofree char *place = story_place(unit);
    g_autofree char *remark = story_unit_remark(unit);
    const char *id = field_text(unit, "id");
    /* An id is what orders are addressed to, so it is never cut short. */
    if (g_utf8_strlen(id, -1) > ID_WIDTH) {
        prose_wrap(out, "", id);
        id = "";
    }
    prose_cell(out, id, ID_WIDTH + 1);
    prose_cell(out, field_text(unit, "name"), widths.name);
    g_string_append_c(out, ' ');
    prose_cell(out, place, PLACE_WIDTH);
    append_figure(out, strength, widths.strength);
    g_string_append_c(out, ' ');
    append_figure(out, gauges, widths.gauges);
    prose_end_line(out);
    if (*remark)
        prose_wrap(out, "                  ", remark);
}

static Widths append_headings(GString *out, const Scenario *scenario)
{
    g_autofree char *strength = story_strength_heading(scenario);
    g_autofree char *gauges = story_gauges_heading(scenario);
    Widths widths = {0, MAX((int)strlen(strength), STRENGTH_WIDTH), (int)strlen(gauges)};
    widths.name = TEXT_COLUMNS - ID_WIDTH - PLACE_WIDTH - widths.strength - widths.gauges - 3;
    g_string_append_printf(out, "%-*s %-*s %-*s%*s %s", ID_WIDTH, "Unit", widths.name, "Name",
                           PLACE_WIDTH, "At", widths.strength, strength, gauges);
    prose_end_line(out);
    return widths;
}

static void append_losses(GString *out, const json_t *army, const Scenario *scenario)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    const char *cause = nullptr;
    json_t *lost = nullptr;
    json_object_foreach (json_object_get(army, "losses"), cause, lost) {
        if (json_integer_value(lost) == 0)
            continue;
        g_string_append(text, text->len ? ", " : "");
        words_append_number(text, json_integer_value(lost));
        g_string_append_printf(text, " by %s", cause);
    }
    if (text->len == 0)
        return;
    g_string_append_c(out, '\n');
    g_autofree char *strength = story_strength_heading(scenario);
    prose_wrapf(out, "", "%s that %s has lost: %s.", strength,
                side_name(scenario, field_text(army, "side")), text->str);
}

void muster_roll_append_units(GString *out, const json_t *report, const Scenario *scenario)
{
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *commands = story_commands(scratch, report, scenario);
    if (commands->len == 0)
        return;
    prose_heading(out, "ORDER OF BATTLE");
    Widths widths = append_headings(out, scenario);
    EACH (const Command, command, commands) {
        g_string_append_c(out, '\n');
        prose_wrapf(out, "", "%s (%s)", command->seat->name, command->seat->id);
        EACH (const json_t, unit, command->units)
            append_unit(out, unit, scenario, widths);
    }
    EACH_ITEM (army, report, "armies")
        append_losses(out, army, scenario);
}

void muster_roll_append_depots(GString *out, const json_t *report, const Scenario *scenario)
{
    EACH_ITEM (depot, report, "depots") {
        if (depot_index == 0)
            prose_heading(out, "DEPOTS AND THEIR STOCK");
        g_autofree char *place = story_place(depot);
        g_autofree char *remark = story_depot_remark(depot, report, scenario);
        g_autoptr(GString) lead = g_string_new(nullptr);
        prose_cell(lead, place, NAME_WIDTH);
        g_string_append_printf(lead, "%*d  ", STOCK_WIDTH, (int)field_number(depot, "stock"));
        prose_wrap(out, lead->str, remark);
    }
    if (json_object_get(report, "reserve"))
        prose_wrapf(out, "", "The reserve holds %d.", (int)field_number(report, "reserve"));
}

void muster_roll_append_towns(GString *out, const json_t *report, const Scenario *scenario)
{
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *sentences = story_holdings(scratch, report, scenario);
    g_string_append_c(out, '\n');
    EACH (const char, sentence, sentences)
        prose_wrap(out, "", sentence);
}
