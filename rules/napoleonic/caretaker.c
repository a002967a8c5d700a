/* The caretaker's orders for each corps: eat, fight when stronger, and otherwise press on. */
#include "rules/napoleonic/caretaker.h"

#include "rules/napoleonic/staff.h"
#include "rules/napoleonic/strategy.h"

/* The odds, in percent, at which it attacks, at which it does when time is short, and gives way. */
enum { ODDS_TO_ATTACK = 140, ODDS_WHEN_DESPERATE = 90, ODDS_TO_YIELD = 55, DESPERATE_DAYS = 2 };
enum { STRIKE_STEPS = 3, BRIGADES_KEPT = 2, DEPOTS_A_CORPS = 2 };

typedef struct {
    const Intelligence *known;
    const Grid *larders;
    const Dice *whim;
    GString **lines;
    int depots_wanted;
} Caretaker;

static void give(const Caretaker *caretaker, const Unit *unit, VerbId verb, Square place)
{
    const Intelligence *known = caretaker->known;
    GString *lines = caretaker->lines[unit->seat];
    g_string_append_printf(lines, "%s: ", unit->id);
    order_append(lines, known->scenario, plan_of(known->arena, verb, place).orders);
    g_string_append_c(lines, '\n');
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

/* Where the corps would be tonight if it set out for `to`, and in how many days it would arrive. */
static Square day_towards(const Intelligence *known, const Unit *corps, Square to, int *days)
{
    PathQuery query = {corps->square, to, .pace = troops_pace(known->scenario, corps)};
    Path path;
    Stage stage = {0};
    *days = G_MAXINT16;
    if (path_find(known->paths, &query, known->arena, &path)) {
        path_first_day(known->map, query.pace, corps->square, &path, &stage);
        *days = (path.arrival + query.pace.points - 1) / query.pace.points;
    }
    return stage.count > 0 ? stage.squares[stage.count - 1] : corps->square;
}

static void found_depot_if_useful(Caretaker *caretaker, const Unit *corps)
{
    const Intelligence *known = caretaker->known;
    const Depot *depot = grid_first(known->depots, corps->square);
    if ((known->doctrine != DOCTRINE_DETACHED && known->doctrine != DOCTRINE_RESERVE) ||
        map_ground(known->map, corps->square)->town == NONE || (depot && depot->manned) ||
        !can_spare_brigade(corps))
        return;
    Source sources[REACH_SQUARES_MAX];
    if (caretaker->depots_wanted <= 0 && intelligence_sources(known, corps->square, sources) > 0)
        return;
    caretaker->depots_wanted--;
    give(caretaker, corps, VERB_DEPOT, NONE);
}

static void scout_if_unsure(const Caretaker *caretaker, const Unit *corps)
{
    const Contact *enemy = intelligence_contact_near(caretaker->known, CORPS, corps->square, 2, 0);
    if (enemy && !enemy->scouted && troops_of(corps)->cavalry.count > 0)
        give(caretaker, corps, VERB_RECCE, enemy->square);
}

/* The enemy corps in striking distance against which the side can bring the best odds. */
static const Contact *choose_victim(const Caretaker *caretaker, const Unit *corps, Square target)
{
    const Intelligence *known = caretaker->known;
    const Contact *best = NULL;
    gint64 best_odds = 0;
    EACH_AROUND (const Contact, enemy, known->contacts, corps->square, STRIKE_STEPS) {
        if (enemy->kind != CORPS || intelligence_age(known, enemy) > 0 ||
            square_steps(enemy->square, corps->square) > STRIKE_STEPS ||
            !map_connects(known->map, troops_pace(known->scenario, corps), corps->square,
                          enemy->square))
            continue;
        gint64 odds = 100LL * strategy_own_men(known, enemy->square, STRIKE_STEPS, 1) /
                      strategy_enemy_men(known, enemy->square, 1, 0);
        bool in_the_way = target != NONE && square_steps(enemy->square, target) <= 1 &&
                          intelligence_enemy_holds(known, map_ground(known->map, target)->town);
        int needed =
            in_the_way && days_left(known) <= DESPERATE_DAYS ? ODDS_WHEN_DESPERATE : ODDS_TO_ATTACK;
        /* Every corps of the side gets the same roll for this enemy, so they go in together. */
        needed += 5 * (dice_roll(caretaker->whim, "caretaker %s contact %d",
                                 known->scenario->sides[known->army->side].id, enemy->label) -
                       3);
        if (odds >= needed && odds > best_odds) {
            best = enemy;
            best_odds = odds;
        }
    }
    return best;
}

static bool is_outmatched(const Intelligence *known, const Unit *corps)
{
    gint64 enemy = strategy_enemy_men(known, corps->square, STRIKE_STEPS, 0);
    return map_ground(known->map, corps->square)->town == NONE &&
           100LL * strategy_own_men(known, corps->square, 1, 0) < ODDS_TO_YIELD * enemy;
}

/* Whether the corps can march for the town today and still eat every day. */
static bool can_afford_march(const Caretaker *caretaker, const Unit *corps, Square town)
{
    const Intelligence *known = caretaker->known;
    int days = 0;
    Square tonight = day_towards(known, corps, town, &days);
    if (corps->supply > days_left(known))
        return true;
    bool feeds_there = known->doctrine == DOCTRINE_LOCAL || can_spare_brigade(corps);
    return corps->supply > 1 &&
           (stock_in_reach(known, tonight) > 0 || (feeds_there && days < corps->supply));
}

static bool is_reachable(const void *town, const void *context)
{
    const Unit *corps = ((const void *const *)context)[0];
    const Intelligence *known = ((const void *const *)context)[1];
    return map_connects(known->map, troops_pace(known->scenario, corps), corps->square,
                        ((const Town *)town)->square);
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

static void seek_supplies(const Caretaker *caretaker, const Unit *corps)
{
    const Intelligence *known = caretaker->known;
    const void *context[] = {corps, known};
    const Town *larder = grid_nearest(caretaker->larders, corps->square, is_reachable, context);
    bool depot_here = known->doctrine != DOCTRINE_LOCAL && can_spare_brigade(corps) &&
                      map_ground(known->map, corps->square)->town != NONE;
    if (!larder || depot_here || stock_in_reach(known, corps->square) > 0 ||
        convoy_is_near(known, corps))
        give(caretaker, corps, VERB_AUTO, NONE);
    else
        give(caretaker, corps, VERB_CORPS_MOVE, larder->square);
}

static void command(Caretaker *caretaker, const Unit *corps, TownId town)
{
    const Intelligence *known = caretaker->known;
    Square target = town == NONE ? NONE : known->map->towns[town].square;
    int capacity = settings_capacity(known->scenario, known->army->side);
    bool last_day = days_left(known) == 1;
    bool must_eat = corps->supply <= 1 && !last_day && stock_in_reach(known, corps->square) > 0;
    const Contact *victim =
        corps->supply > 0 && !must_eat ? choose_victim(caretaker, corps, target) : NULL;

    found_depot_if_useful(caretaker, corps);
    scout_if_unsure(caretaker, corps);
    if (victim) {
        give(caretaker, corps, VERB_ATTACK, victim->square);
    } else if (!must_eat && is_outmatched(known, corps)) {
        give(caretaker, corps, VERB_HALT, NONE);
    } else if (must_eat || target == NONE || target == corps->square) {
        seek_supplies(caretaker, corps);
    } else if (last_day || corps->supply == capacity ||
               can_afford_march(caretaker, corps, target)) {
        /* Against a defended town it closes up and waits for the odds. */
        bool defended = strategy_enemy_men(known, target, 1, 0) > 0 ||
                        strategy_enemy_men(known, corps->square, 1, 0) > 0;
        bool hostile = intelligence_enemy_holds(known, town) && corps->supply > 0;
        if (defended && square_steps(corps->square, target) <= 2)
            seek_supplies(caretaker, corps);
        else
            give(caretaker, corps, hostile && !defended ? VERB_ATTACK : VERB_CORPS_MOVE, target);
    } else {
        seek_supplies(caretaker, corps);
    }
}

/* Under the detached doctrine convoys run only when ordered, so it orders what staff would send. */
static void send_convoys(const Caretaker *caretaker)
{
    const Intelligence *known = caretaker->known;
    const GPtrArray *despatches = staff_plan_convoys(known);
    g_autoptr(GHashTable) busy = g_hash_table_new(NULL, NULL);
    EACH (const Despatch, despatch, despatches) {
        if (!g_hash_table_add(busy, despatch->from))
            continue;
        Order send = {VERB_SEND, despatch->amount, .town = despatch->to};
        GString *lines = caretaker->lines[despatch->from->seat];
        g_string_append_printf(lines, "%s: ", known->map->towns[despatch->from->town].name);
        order_append(lines, known->scenario, &send);
        g_string_append_c(lines, '\n');
    }
}

void caretaker_plan(const View *view, const Dice *whim, Pathfinder *paths, GString **lines)
{
    g_autoptr(Arena) scratch = arena_new();
    const Army *army = view_army(view, view->audience);
    const Intelligence *known =
        intelligence_new(scratch, view->scenario, view->towns, army, view->day + 1, paths);
    Caretaker caretaker = {known, intelligence_larders(known), whim, lines, 0};
    if (known->doctrine == DOCTRINE_DETACHED) {
        caretaker.depots_wanted = -(int)army->depots->len;
        EACH (const Unit, unit, army->units)
            caretaker.depots_wanted += unit->kind == CORPS ? DEPOTS_A_CORPS : 0;
        send_convoys(&caretaker);
    }
    const TownId *targets = strategy_assign(known, whim);
    EACH (const Unit, unit, army->units)
        if (unit->kind == CORPS)
            command(&caretaker, unit, targets[unit_index]);
}
