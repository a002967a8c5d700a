/* The caretaker's orders for each corps: eat, fight when stronger, and otherwise press on. */
#include "rules/napoleonic/caretaker.h"

#include "rules/core/roster.h"
#include "rules/napoleonic/staff.h"
#include "rules/napoleonic/strategy.h"
#include "rules/napoleonic/tactics.h"

/* In the open it gives way when it has less than this share, in percent, of the enemy's men. */
enum { ODDS_TO_YIELD = 55, THREAT_STEPS = 3, BRIGADES_KEPT = 2, DEPOTS_A_CORPS = 2 };

typedef struct {
    Tactics tactics;
    const Intelligence *known;
    const Grid *larders;
    GString **lines;
    int depots_wanted;
} Caretaker;

static void write_line(const Caretaker *caretaker, SeatId seat, const char *subject, Order order)
{
    GString *lines = caretaker->lines[seat];
    g_string_append_printf(lines, "%s: ", subject);
    order_append(lines, caretaker->known->scenario, &order);
    g_string_append_c(lines, '\n');
}

static void give(const Caretaker *caretaker, const Unit *unit, VerbId verb, const Square *places,
                 int count)
{
    write_line(caretaker, unit->seat, unit->id,
               (Order){verb, .town = NONE, .place_count = count, .places = places});
}

static int days_left(const Intelligence *known)
{
    int days = known->scenario->days - known->day + 1;
    int release = known->settings->convoy_release;
    if (known->doctrine == DOCTRINE_CONVOY && release > 0)
        days = MIN(days, (known->army->reserve + release - 1) / release);
    return days;
}

/* What a corps that halted here today could hope to draw. */
static int stock_in_reach(const Intelligence *known, Square square)
{
    Source sources[REACH_SQUARES_MAX];
    int gathers = known->doctrine == DOCTRINE_DETACHED ? known->settings->depot_gathers : 0;
    int stock = 0;
    for (int i = 0, count = intelligence_sources(known, square, sources); i < count; i++)
        stock += sources[i].depot ? sources[i].depot->stock + gathers : SUPPLY_MAX;
    return stock;
}

static bool can_spare_brigade(const Unit *corps)
{
    return troops_of(corps)->infantry.count > BRIGADES_KEPT;
}

/* Returns whether it gave the order. */
static bool found_depot_if_useful(Caretaker *caretaker, const Unit *corps)
{
    const Intelligence *known = caretaker->known;
    const Depot *depot = grid_first(known->depots, corps->square);
    if ((known->doctrine != DOCTRINE_DETACHED && known->doctrine != DOCTRINE_RESERVE) ||
        map_ground(known->map, corps->square)->town == NONE || (depot && depot->manned) ||
        !can_spare_brigade(corps))
        return false;
    Source sources[REACH_SQUARES_MAX];
    if (caretaker->depots_wanted <= 0 && intelligence_sources(known, corps->square, sources) > 0)
        return false;
    caretaker->depots_wanted--;
    give(caretaker, corps, VERB_DEPOT, nullptr, 0);
    return true;
}

static void scout_if_unsure(const Caretaker *caretaker, const Task *task)
{
    const Contact *enemy =
        intelligence_contact_near(caretaker->known, CORPS, task->corps->square, 2, 0);
    if (enemy && !enemy->scouted && task->verb != VERB_CORPS_MOVE &&
        troops_of(task->corps)->cavalry.count > 0)
        give(caretaker, task->corps, VERB_RECCE, &enemy->square, 1);
}

static bool is_outmatched(const Intelligence *known, const Unit *corps)
{
    gint64 enemy = strategy_enemy_men(known, corps->square, THREAT_STEPS, 0);
    return map_ground(known->map, corps->square)->town == NONE &&
           100LL * strategy_own_men(known, corps->square, 1) < ODDS_TO_YIELD * enemy;
}

static void stay(Caretaker *caretaker, Task *task, VerbId verb)
{
    tactics_settle(&caretaker->tactics, task, verb, NONE, task->corps->square);
}

static void march(Caretaker *caretaker, Task *task, Approach approach)
{
    bool storms = approach.storms && task->corps->supply > 0;
    if (approach.tonight == task->corps->square)
        stay(caretaker, task, VERB_AUTO);
    else
        tactics_settle(&caretaker->tactics, task, storms ? VERB_ATTACK : VERB_CORPS_MOVE,
                       approach.tonight, approach.tonight);
}

/* Whether the corps can make this march and still eat every day. */
static bool can_afford(const Caretaker *caretaker, const Unit *corps, Approach approach)
{
    const Intelligence *known = caretaker->known;
    if (corps->supply >= MIN(caretaker->tactics.days_left,
                             settings_capacity(known->scenario, known->army->side)) ||
        caretaker->tactics.days_left == 1)
        return true;
    bool feeds_there = known->doctrine == DOCTRINE_LOCAL || can_spare_brigade(corps);
    return corps->supply > 1 && (stock_in_reach(known, approach.tonight) > 0 ||
                                 (feeds_there && approach.days < corps->supply));
}

static bool convoy_is_near(const Intelligence *known, const Unit *corps)
{
    int reach = known->settings->supply_reach;
    EACH_AROUND (const Unit, unit, known->units, corps->square, 2 * reach) {
        TownId bound = troops_of(unit)->bound;
        if (unit->kind == CONVOY && bound != NONE &&
            square_steps(known->map->towns[bound].square, corps->square) <= reach)
            return true;
    }
    return false;
}

/* It waits for supplies where any can come, and otherwise goes to them. */
static void seek_supplies(Caretaker *caretaker, Task *task)
{
    const Intelligence *known = caretaker->known;
    const Unit *corps = task->corps;
    const Town *larder = grid_nearest(caretaker->larders, corps->square, nullptr, nullptr);
    if (!larder || corps->supply > 2 || stock_in_reach(known, corps->square) > 0 ||
        convoy_is_near(known, corps))
        stay(caretaker, task, VERB_AUTO);
    else
        march(caretaker, task, tactics_approach(&caretaker->tactics, task, larder->square));
}

static void manoeuvre(Caretaker *caretaker, Task *task)
{
    const Unit *corps = task->corps;
    Approach approach = {.tonight = corps->square};
    if (task->target != NONE)
        approach = tactics_approach(&caretaker->tactics, task, task->target);
    if (approach.tonight != corps->square && can_afford(caretaker, corps, approach))
        march(caretaker, task, approach);
    else if (corps->supply > 1 && is_outmatched(caretaker->known, corps))
        stay(caretaker, task, VERB_HALT);
    else
        seek_supplies(caretaker, task);
}

/* Under the detached doctrine convoys run only when ordered, so it orders what staff would send. */
static void send_convoys(const Caretaker *caretaker, Roster *roster)
{
    const Intelligence *known = caretaker->known;
    const GPtrArray *despatches = staff_plan_convoys(known);
    g_autoptr(GHashTable) busy = g_hash_table_new(nullptr, nullptr);
    EACH (const Despatch, despatch, despatches)
        if (g_hash_table_add(busy, despatch->from))
            write_line(caretaker, despatch->from->seat, roster_depot_name(roster, despatch->from),
                       (Order){VERB_SEND, despatch->amount, .town = despatch->to});
}

/* The corps at the head of a column moves first, and makes room for those behind. */
static int compare_distances(const void *a, const void *b)
{
    const Task *one = *(Task *const *)a;
    const Task *other = *(Task *const *)b;
    return (one->target == NONE ? 0 : square_steps(one->corps->square, one->target)) -
           (other->target == NONE ? 0 : square_steps(other->corps->square, other->target));
}

static Tactics open_tactics(const Intelligence *known, const Dice *whim)
{
    const GPtrArray *units = known->army->units;
    const TownId *towns = strategy_assign(known, whim);
    Tactics tactics = {known, days_left(known), arena_list(known->arena),
                       grid_new(known->arena, units->len), grid_new(known->arena, units->len)};
    EACH (const Unit, unit, units) {
        if (unit->kind != CORPS)
            continue;
        Task *task = ARENA_NEW(known->arena, Task, 1);
        task->corps = unit;
        task->target =
            towns[unit_index] == NONE ? NONE : known->map->towns[towns[unit_index]].square;
        g_ptr_array_add(tactics.tasks, task);
        grid_add(tactics.by_square, unit->square, task);
    }
    g_ptr_array_sort(tactics.tasks, compare_distances);
    return tactics;
}

void caretaker_plan(const View *view, const Dice *whim, Pathfinder *paths, GString **lines)
{
    g_autoptr(Arena) scratch = arena_new();
    const Army *army = view_army(view, view->audience);
    const Intelligence *known =
        intelligence_new(scratch, view->scenario, view->towns, army, view->day + 1, paths);
    Caretaker caretaker = {open_tactics(known, whim), known, intelligence_larders(known), lines, 0};
    const GPtrArray *tasks = caretaker.tactics.tasks;
    if (known->doctrine == DOCTRINE_DETACHED) {
        caretaker.depots_wanted = DEPOTS_A_CORPS * (int)tasks->len - (int)army->depots->len;
        send_convoys(&caretaker, roster_new(scratch, view));
    }

    EACH (Task, task, tasks) {
        bool founds = found_depot_if_useful(&caretaker, task->corps);
        bool hungry = task->corps->supply <= 1 && caretaker.tactics.days_left > 1;
        if (hungry && (founds || stock_in_reach(known, task->corps->square) > 0))
            stay(&caretaker, task, VERB_AUTO);
    }
    tactics_plan_attacks(&caretaker.tactics, whim);
    EACH (Task, task, tasks) {
        if (!task->settled)
            manoeuvre(&caretaker, task);
        scout_if_unsure(&caretaker, task);
        give(&caretaker, task->corps, task->verb, task->places, task->place_count);
    }
}
