#include "rules/core/standing.h"

#include "rules/core/roster.h"
#include "rules/core/sheet.h"

enum { REMARK_COLUMN = 32 };

static int columns(const char *text, gssize bytes)
{
    return (int)g_utf8_strlen(text, bytes);
}

/* Breaks a long line after a comma or before THEN, where a reader knows that more is to come. */
static void append_folded(GString *out, const char *line)
{
    for (int indent = 0; indent + columns(line, -1) > TEXT_COLUMNS; indent = 4) {
        const char *gap = NULL;
        for (const char *at = strchr(line, ' '); at; at = strchr(at + 1, ' ')) {
            if (gap && indent + columns(line, at - line) > TEXT_COLUMNS)
                break;
            if (at[-1] == ',' || g_str_has_prefix(at, " THEN "))
                gap = at;
        }
        if (!gap)
            break;
        g_string_append_len(out, line, gap - line);
        g_string_append(out, "\n    ");
        line = gap + 1;
    }
    g_string_append(out, line);
}

static void append_line(GString *out, const char *line, const char *remark)
{
    append_folded(out, line);
    int gap = MAX(REMARK_COLUMN - columns(line, -1), 2);
    if (remark && columns(line, -1) + gap + columns(remark, -1) + 2 <= TEXT_COLUMNS)
        g_string_append_printf(out, "%*s# %s", gap, "", remark);
    g_string_append_c(out, '\n');
}

static void append_plan(GString *out, const Scenario *scenario, const char *subject, Plan plan,
                        const char *remark)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int next = 0; next < plan.count; remark = NULL) {
        g_string_printf(line, "%s: ", subject);
        next = plan_append_line(line, scenario, plan, next);
        append_line(out, line->str, remark);
    }
}

static void append_unit(GString *out, const Scenario *scenario, const Unit *unit)
{
    Plan plan = unit->plan;
    Order reset = {.town = NONE};
    if (plan.count == 0 && scenario->rules->kinds[unit->kind].commanded) {
        while (scenario->rules->verbs[reset.verb].role != VERB_RESETS)
            reset.verb++;
        plan = (Plan){.orders = &reset, .count = 1};
    }
    if (plan.count == 0)
        return;
    g_autoptr(GString) remark = g_string_new(NULL);
    g_string_printf(remark, "at ");
    map_append_place(remark, &scenario->map, unit->square);
    g_string_append_printf(remark, ", supply %d", unit->supply);
    append_plan(out, scenario, unit->id, plan, remark->str);
}

char *standing_sheet(const View *view, SeatId seat, const char *campaign)
{
    const Scenario *scenario = view->scenario;
    const Army *army = view_army(view, scenario->seats[seat].side);
    Sheet header = {campaign, scenario->seats[seat].id, view->day + 1, .revision = 1};
    GString *out = g_string_new(NULL);
    sheet_append_header(out, &header);
    EACH (const Unit, unit, army->units)
        if (unit->seat == seat)
            append_unit(out, scenario, unit);
    g_autoptr(Arena) scratch = arena_new();
    Roster *roster = NULL;
    EACH (const Depot, depot, army->depots) {
        if (depot->seat != seat || depot->plan.count == 0)
            continue;
        roster = roster ? roster : roster_new(scratch, view);
        append_plan(out, scenario, roster_depot_name(roster, depot), depot->plan, NULL);
    }
    g_string_append(out, "END\n");
    return g_string_free(out, false);
}
