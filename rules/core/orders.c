#include "rules/core/orders.h"

#include "rules/core/courier.h"
#include "rules/core/order_parse.h"
#include "rules/core/words.h"

#include <string.h>

/* A search for what a misspelling meant costs more than the line, so only the first get one. */
enum { SUGGESTIONS_MAX = 25, WRAPPED_LINES_MAX = 40 };

/* The errors are stored and mailed, and each is far longer than the line that causes it. */
enum { ERRORS_LISTED_MAX = 500 };

/* The lines for one subject, as they are gathered. */
typedef struct {
    Plan errands, main;
    int main_line;
    Directive *directive;
} Draft;

typedef struct {
    Arena *arena;
    Roster *roster;
    const View *view;
    Orders *orders;
    GHashTable *drafts; /* by Unit or Depot */
} Reading;

typedef struct {
    Subject subject;
    Plan plan;
} Line;

static const char *parse_line(const Reading *reading, const char *text, bool suggest, Line *line)
{
    const Scenario *scenario = reading->view->scenario;
    const char *colon = strchr(text, ':');
    if (!colon || colon == text)
        return "this is not an order. Write the unit, a colon and the order, as in \"I: HOLD\". "
               "Start a remark with #.";
    g_autofree char *name = g_strchomp(g_strndup(text, colon - text));
    const char *fault =
        roster_find(reading->roster, reading->orders->seat, name, suggest, &line->subject);
    if (fault)
        return fault;
    const Unit *unit = line->subject.unit;
    OrderSyntax syntax = {
        .arena = reading->arena,
        .scenario = scenario,
        .subject = unit ? SUBJECT(unit->kind) : SUBJECT_TOWN,
        .noun = unit ? scenario->rules->kinds[unit->kind].noun : "depot",
        .unit = unit,
        .suggest = suggest,
    };
    return order_parse(&syntax, colon + 1, &line->plan);
}

static const char *vet_route(const Proposal *proposal)
{
    const Scenario *scenario = proposal->view->scenario;
    const Map *map = &scenario->map;
    Pace pace = scenario->rules->pace(scenario, proposal->unit);
    for (int i = 0; i < proposal->order->place_count; i++) {
        Square place = proposal->order->places[i];
        if (map_connects(map, pace, proposal->from, place))
            continue;
        const char *name = map_place_text(map, proposal->arena, place);
        if (!map_is_dry(map, place))
            return arena_printf(proposal->arena, "%s is water.", name);
        return arena_printf(proposal->arena, "no %s leads from %s to %s.",
                            pace.open ? "way over land or bridge" : "road",
                            map_place_text(map, proposal->arena, proposal->from), name);
    }
    return nullptr;
}

static const char *vet_line(const Reading *reading, const Line *line)
{
    const Scenario *scenario = reading->view->scenario;
    const Unit *unit = line->subject.unit;
    g_assert(unit || line->subject.depot);
    Proposal proposal = {
        .arena = reading->arena,
        .view = reading->view,
        .unit = unit,
        .depot = line->subject.depot,
        .from = unit ? unit->square : scenario->map.towns[line->subject.depot->town].square,
    };
    for (int i = 0; i < line->plan.count; i++) {
        const Order *order = proposal.order = &line->plan.orders[i];
        const Verb *verb = &scenario->rules->verbs[order->verb];
        bool moves = verb->role == VERB_MARCHES || verb->role == VERB_CIRCLES;
        proposal.today = i == 0;
        proposal.last = i == line->plan.count - 1;
        if (verb->role == VERB_CIRCLES && !proposal.last)
            return arena_printf(reading->arena, "%s never ends, so nothing can follow it.",
                                verb->name);
        const char *fault = moves ? vet_route(&proposal) : nullptr;
        if (!fault)
            fault = scenario->rules->vet(&proposal);
        if (fault)
            return fault;
        if (moves)
            proposal.from = order->places[order->place_count - 1];
    }
    return nullptr;
}

static Draft *draft_for(const Reading *reading, Subject subject)
{
    const void *key = subject.unit ? (const void *)subject.unit : subject.depot;
    Draft *draft = g_hash_table_lookup(reading->drafts, key);
    if (draft)
        return draft;
    draft = ARENA_NEW(reading->arena, Draft, 1);
    draft->directive = ARENA_NEW(reading->arena, Directive, 1);
    draft->directive->serial = subject.unit ? subject.unit->serial : 0;
    draft->directive->town = subject.unit ? NONE : subject.depot->town;
    draft->directive->errands_only = subject.unit;
    /* Errands alone leave a unit's standing order in force. */
    draft->main = subject.unit ? subject.unit->plan : (Plan){};
    while (draft->main.count > 0 && draft->main.orders->same_day)
        plan_drop_first(&draft->main);
    g_hash_table_insert(reading->drafts, (void *)key, draft);
    g_ptr_array_add(reading->orders->directives, draft->directive);
    return draft;
}

/* Drops what only hands back to the defaults at the end, and marks an errand that is left there. */
static void trim_end(const Verb *verbs, Plan *plan)
{
    while (plan->count > 0 && verbs[plan->orders[plan->count - 1].verb].role == VERB_RESETS)
        plan->count--;
    Order *last = plan->count > 0 ? &plan->orders[plan->count - 1] : nullptr;
    if (last && verbs[last->verb].role == VERB_ERRAND)
        last->same_day = true;
}

/*
 * A subject may have one line that takes its day, and any errands on lines of their own. A line
 * that only hands it back to the defaults, as on a filled-in sheet, gives way to a real order.
 */
static const char *accept_line(const Reading *reading, Line line, int number)
{
    Draft *draft = draft_for(reading, line.subject);
    bool alone = line.plan.count == 1;
    trim_end(reading->view->scenario->rules->verbs, &line.plan);
    if (alone && line.plan.count == 1 && line.plan.orders->same_day) {
        if (draft->errands.count == PLAN_ORDERS_MAX)
            return arena_printf(reading->arena, "the limit is %d lines for one unit or depot.",
                                PLAN_ORDERS_MAX);
        draft->errands = plan_join(reading->arena, draft->errands, line.plan);
    } else if (!draft->main_line) {
        draft->directive->errands_only = false;
        draft->main = line.plan;
        draft->main_line = line.plan.count > 0 ? number : 0;
    } else if (line.plan.count > 0) {
        return arena_printf(reading->arena,
                            "line %d has given it its order for the day. Take one of them out, "
                            "or to do both, put them on one line with THEN.",
                            draft->main_line);
    }
    draft->directive->plan = plan_join(reading->arena, draft->errands, draft->main);
    return nullptr;
}

static bool is_then(const char *word, size_t length)
{
    return length == strlen("THEN") && g_ascii_strncasecmp(word, "THEN", length) == 0;
}

/* Whether the break between two lines falls where no order could end or begin. */
static bool breaks_mid_order(const char *before, const char *after)
{
    const char *space = strrchr(before, ' ');
    const char *last_word = space ? space + 1 : before;
    return g_str_has_suffix(before, ",") || *after == ',' ||
           is_then(last_word, strlen(last_word)) || is_then(after, strcspn(after, " "));
}

static const SheetLine *line_at(const Sheet *sheet, guint index)
{
    return sheet->lines->pdata[index];
}

/* How many lines from `first` on could be one order that a mail client has wrapped. */
static guint wrapped_length(const Sheet *sheet, guint first)
{
    guint end = first + 1;
    while (strchr(line_at(sheet, first)->text, ':') && end < sheet->lines->len &&
           end - first < WRAPPED_LINES_MAX && !line_at(sheet, end)->after_end &&
           !strchr(line_at(sheet, end)->text, ':') && !sheet_hint(line_at(sheet, end)->text))
        end++;
    return end - first;
}

/*
 * Reads the longest run of lines from `first` that makes an order, never stopping in the middle of
 * one: half a march is worse than none. Sets `used` to the lines that it accounts for.
 */
static const char *parse_wrapped(const Reading *reading, const Sheet *sheet, guint first,
                                 Line *line, guint *used)
{
    guint most = wrapped_length(sheet, first);
    g_autoptr(GString) text = g_string_new(nullptr);
    const char *fault = nullptr;
    *used = 0;
    for (guint count = 1; count <= most; count++) {
        WORDS_APPEND(text, count > 1 ? " " : "", line_at(sheet, first + count - 1)->text);
        if (count < most && breaks_mid_order(text->str, line_at(sheet, first + count)->text))
            continue;
        Line attempt = {};
        /* Only the first reading's fault is ever shown. */
        bool suggest = *used == 0 && reading->orders->errors->len < SUGGESTIONS_MAX;
        const char *attempt_fault = parse_line(reading, text->str, suggest, &attempt);
        if (attempt_fault && *used > 0)
            continue;
        fault = attempt_fault;
        *line = attempt;
        *used = count;
    }
    return fault;
}

static void add_error(const Reading *reading, const SheetLine *line, const char *message)
{
    LineError error = {line->number, line->text, arena_text(reading->arena, message)};
    g_ptr_array_add(reading->orders->errors, ARENA_COPY(reading->arena, &error, 1));
}

static int compare_lines(const void *a, const void *b)
{
    return (*(LineError *const *)a)->line - (*(LineError *const *)b)->line;
}

static void read_letters(const Reading *reading, const Sheet *sheet)
{
    Orders *orders = reading->orders;
    EACH (SheetLetter, letter, sheet->letters) {
        const char *fault =
            courier_refusal(reading->arena, reading->view->scenario, letter->to, letter->text);
        if (!fault && orders->letters->len == SHEET_LETTERS_MAX)
            fault =
                arena_printf(reading->arena, "the limit is %d letters a sheet.", SHEET_LETTERS_MAX);
        if (fault)
            add_error(reading, &letter->head, fault);
        else
            g_ptr_array_add(orders->letters, letter);
    }
}

static void sort_and_trim_errors(Arena *arena, GPtrArray *errors)
{
    g_ptr_array_sort(errors, compare_lines);
    if (errors->len <= ERRORS_LISTED_MAX)
        return;
    LineError *last = errors->pdata[ERRORS_LISTED_MAX - 1];
    last->message =
        arena_printf(arena, "%s Another %u lines after it are refused too, and not listed.",
                     last->message, errors->len - ERRORS_LISTED_MAX);
    g_ptr_array_set_size(errors, ERRORS_LISTED_MAX);
}

Orders *orders_read(Arena *arena, Roster *roster, SeatId seat, const Sheet *sheet)
{
    Orders *orders = ARENA_NEW(arena, Orders, 1);
    *orders = (Orders){seat, arena_list(arena), arena_list(arena), arena_list(arena)};
    g_autoptr(GHashTable) drafts = g_hash_table_new(nullptr, nullptr);
    Reading reading = {arena, roster, roster_view(roster), orders, drafts};

    for (guint index = 0, used = 1; index < sheet->lines->len; index += used) {
        const SheetLine *first = line_at(sheet, index);
        Line line = {};
        if (first->after_end) {
            used = 1;
            if (!parse_line(&reading, first->text, false, &line))
                add_error(&reading, first, "this order comes after END. Move it up.");
            continue;
        }
        const char *fault = parse_wrapped(&reading, sheet, index, &line, &used);
        if (!fault)
            fault = vet_line(&reading, &line);
        if (!fault)
            fault = accept_line(&reading, line, first->number);
        if (fault)
            add_error(&reading, first,
                      !line.subject.unit && sheet_hint(first->text) ? sheet_hint(first->text)
                                                                    : fault);
    }
    read_letters(&reading, sheet);
    sort_and_trim_errors(arena, orders->errors);
    return orders;
}

static int compare_seats(const void *a, const void *b)
{
    return (*(Orders *const *)a)->seat - (*(Orders *const *)b)->seat;
}

/* The errands of both, and then the rest of the first, or if there is none, of the second. */
static Plan plan_merge(Arena *arena, Plan first, Plan second)
{
    Plan errands = {second.orders, 0};
    for (; second.count > 0 && second.orders->same_day; plan_drop_first(&second))
        errands.count++;
    bool only_errands = true;
    for (int i = 0; i < first.count; i++)
        only_errands &= first.orders[i].same_day;
    return plan_join(arena, plan_join(arena, errands, first), only_errands ? second : (Plan){});
}

static GHashTable *index_depots(const World *world)
{
    GHashTable *depots = g_hash_table_new(g_int_hash, g_int_equal);
    EACH (const Army, army, world->armies)
        EACH (Depot, depot, army->depots)
            g_hash_table_insert(depots, &depot->town, depot);
    return depots;
}

void orders_apply(World *world, const GPtrArray *all)
{
    g_autoptr(GHashTable) depots = index_depots(world);
    g_autoptr(GHashTable) ordered_today = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) by_seat = g_ptr_array_copy((GPtrArray *)all, nullptr, nullptr);
    g_ptr_array_sort(by_seat, compare_seats);
    EACH (const Orders, orders, by_seat) {
        SideId side = world->scenario->seats[orders->seat].side;
        const Army *army = world->armies->pdata[world_is_imagined(world) ? 0 : side];
        EACH (const Directive, directive, orders->directives) {
            Plan plan = plan_copy(world->arena, directive->plan);
            if (directive->town == NONE) {
                unit_set_plan(army_find_unit(army, directive->serial), plan);
                continue;
            }
            /* A depot answers to every seat of its side, and obeys all that order it on one day. */
            Depot *depot = g_hash_table_lookup(depots, &directive->town);
            bool first = g_hash_table_add(ordered_today, depot);
            depot->plan = first ? plan : plan_merge(world->arena, depot->plan, plan);
            depot->seat = orders->seat;
        }
    }
}
