#include "rules/core/standing.h"

#include "rules/core/words.h"

enum { REMARK_COLUMN = 32 };

static int columns(const char *text, gssize bytes)
{
    return (int)g_utf8_strlen(text, bytes);
}

/* Breaks a long line after a comma or before THEN, where a reader knows that more is to come. */
static void append_folded(GString *out, const char *line)
{
    for (int indent = 0; indent + columns(line, -1) > TEXT_COLUMNS; indent = 4) {
        const char *gap = nullptr;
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
    int width = columns(line, -1);
    int gap = MAX(REMARK_COLUMN - width, 2);
    if (remark && width + gap + columns(remark, -1) + 2 <= TEXT_COLUMNS) {
        g_string_append(out, line);
        words_append_repeated(out, ' ', gap);
        WORDS_APPEND(out, "# ", remark);
    } else {
        append_folded(out, line);
    }
    g_string_append_c(out, '\n');
}

static void append_plan(GString *out, const Scenario *scenario, const char *subject, Plan plan,
                        const char *remark)
{
    g_autoptr(GString) line = g_string_new(nullptr);
    for (int next = 0; next < plan.count; remark = nullptr) {
        WORDS_APPEND(g_string_truncate(line, 0), subject, ": ");
        next = plan_append_line(line, scenario, plan, next);
        append_line(out, line->str, remark);
    }
}

/* A plan that hands its subject back to the defaults, kept in `order`. */
static Plan reset_plan(const Scenario *scenario, Order *order)
{
    *order = (Order){.town = NONE};
    while (scenario->rules->verbs[order->verb].role != VERB_RESETS)
        order->verb++;
    return (Plan){order, 1};
}

static void append_unit(GString *out, const Scenario *scenario, const Unit *unit, Plan plan)
{
    Order reset;
    if (plan.count == 0 && (unit->plan.count > 0 || scenario->rules->kinds[unit->kind].commanded))
        plan = reset_plan(scenario, &reset);
    if (plan.count == 0)
        return;
    g_autoptr(GString) remark = g_string_new("at ");
    map_append_place(remark, &scenario->map, unit->square);
    for (int gauge = 0; gauge < scenario->rules->gauge_count; gauge++) {
        int reading = scenario->rules->gauge(scenario, unit, gauge);
        if (reading > 0 || scenario->rules->gauges[gauge].runs_out)
            WORDS_APPEND(remark, ", ", scenario->rules->gauges[gauge].name, " ",
                         words_digits(reading).text);
    }
    append_plan(out, scenario, unit->id, plan, remark->str);
}

/* Units by their serials, and depots by their towns below zero. */
static GHashTable *index_directives(Arena *arena, const Orders *orders)
{
    GHashTable *index =
        arena_own(arena, g_hash_table_new(nullptr, nullptr), (GDestroyNotify)g_hash_table_unref);
    if (orders)
        EACH (Directive, directive, orders->directives)
            g_hash_table_insert(
                index,
                GINT_TO_POINTER(directive->town == NONE ? directive->serial : -1 - directive->town),
                directive);
    return index;
}

void standing_append_lines(GString *out, const View *view, SeatId seat, const Orders *given,
                           const Orders *newer)
{
    const Scenario *scenario = view->scenario;
    const Army *army = view_army(view, scenario->seats[seat].side);
    g_autoptr(Arena) scratch = arena_new();
    GHashTable *in_force = index_directives(scratch, given);
    GHashTable *replaced = index_directives(scratch, newer);
    EACH (const Unit, unit, army->units) {
        const Directive *directive = g_hash_table_lookup(in_force, GINT_TO_POINTER(unit->serial));
        const Directive *replacement = g_hash_table_lookup(replaced, GINT_TO_POINTER(unit->serial));
        Plan plan = directive ? directive->plan : unit->plan;
        while (replacement && plan.count > 0 && plan.orders->same_day)
            plan_drop_first(&plan);
        if (unit->seat == seat && (!replacement || replacement->errands_only))
            append_unit(out, scenario, unit, plan);
    }
    Roster *roster = nullptr;
    EACH (const Depot, depot, army->depots) {
        void *key = GINT_TO_POINTER(-1 - depot->town);
        const Directive *directive = g_hash_table_lookup(in_force, key);
        if (g_hash_table_contains(replaced, key) ||
            (!directive && (depot->seat != seat || depot->plan.count == 0)))
            continue;
        Order reset;
        Plan plan = directive ? directive->plan : depot->plan;
        roster = roster ? roster : roster_new(scratch, view);
        append_plan(out, scenario, roster_depot_name(roster, depot),
                    plan.count > 0 ? plan : reset_plan(scenario, &reset), nullptr);
    }
}

char *standing_sheet(const View *view, SeatId seat, const char *campaign)
{
    Sheet header = {campaign, view->scenario->seats[seat].id, view->day + 1, .revision = 1};
    GString *out = g_string_new(nullptr);
    sheet_append_header(out, &header);
    standing_append_lines(out, view, seat, nullptr, nullptr);
    g_string_append(out, "END\n");
    return g_string_free(out, false);
}
