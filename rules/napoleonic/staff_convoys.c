/* The quartermaster: works out what each depot will be asked for, and who can spare it. */
#include "rules/napoleonic/staff.h"

/* Corps are provided for where they will be in this many days. */
enum { PLANNING_DAYS = 2 };

typedef struct {
    Depot *depot;
    Square square;
    int corps;   /* that will draw here */
    int need;    /* what they will want by the time that a convoy could come */
    int coming;  /* on the road to it, or despatched today */
    int leaving; /* despatched today */
} Account;

static int want_of(const Account *account)
{
    return account->need - account->depot->stock - account->coming;
}

static int surplus_of(const Account *account)
{
    bool available = account->depot->manned && account->depot->plan.count == 0;
    return available ? account->depot->stock - account->leaving - account->need : 0;
}

/* A corps goes on eating while its supplies are on the road from the main depot. */
static int days_from_main(const Intelligence *known, Square square)
{
    TownId main_depot = known->scenario->sides[known->army->side].main_depot;
    if (main_depot == NONE || known->doctrine != DOCTRINE_CONVOY)
        return 0;
    int steps = square_steps(known->map->towns[main_depot].square, square);
    return steps * known->settings->convoy_cost / known->settings->day_points;
}

static Grid *open_accounts(const Intelligence *known, GPtrArray *accounts)
{
    Grid *by_square = grid_new(known->arena, known->army->depots->len);
    EACH (Depot, depot, known->army->depots) {
        Account account = {depot, .square = known->map->towns[depot->town].square};
        g_ptr_array_add(accounts, ARENA_COPY(known->arena, &account, 1));
        grid_add(by_square, account.square, accounts->pdata[depot_index]);
    }
    int capacity = settings_capacity(known->scenario, known->army->side);
    EACH (const Unit, unit, known->army->units) {
        TownId bound = troops_of(unit)->bound;
        if (unit->kind == CONVOY && bound != NONE) {
            Account *account = grid_first(by_square, known->map->towns[bound].square);
            if (account)
                account->coming += unit->supply;
        }
        if (unit->kind != CORPS)
            continue;
        const Depot *depot =
            intelligence_nearest_depot(known, intelligence_heading(known, unit, PLANNING_DAYS));
        if (!depot)
            continue;
        Account *account = grid_first(by_square, known->map->towns[depot->town].square);
        account->corps++;
        account->need += capacity - unit->supply + 1 + days_from_main(known, account->square);
    }
    return by_square;
}

typedef struct {
    const Intelligence *known;
    Square to;
} Delivery;

static bool can_deliver(const void *item, const void *context)
{
    const Account *account = item;
    const Delivery *delivery = context;
    return surplus_of(account) > 0 &&
           map_connects(delivery->known->map, (Pace){.road = 1}, account->square, delivery->to);
}

static Pace convoy_pace(const Intelligence *known)
{
    return troops_pace(known->scenario, &(Unit){.kind = CONVOY});
}

/* One load from the nearest depot that can spare it, if the road is thought to be clear. */
static bool send_load(const Intelligence *known, const Grid *accounts, Account *to,
                      GPtrArray *despatches)
{
    Delivery delivery = {known, to->square};
    Account *from = grid_nearest(accounts, to->square, can_deliver, &delivery);
    Path road;
    if (!from ||
        !intelligence_safe_path(known, convoy_pace(known), from->square, to->square, &road))
        return false;
    int load =
        MIN(settings_load(known->scenario, known->army->side), known->settings->corps_supply);
    Despatch despatch = {from->depot, to->depot->town, MIN(load, surplus_of(from))};
    from->leaving += despatch.amount;
    to->coming += despatch.amount;
    g_ptr_array_add(despatches, ARENA_COPY(known->arena, &despatch, 1));
    return true;
}

/* The depot that is shortest for each corps that will draw there comes first. */
static int compare_wants(const void *a, const void *b)
{
    const Account *one = *(Account *const *)a;
    const Account *other = *(Account *const *)b;
    return want_of(other) * MAX(one->corps, 1) - want_of(one) * MAX(other->corps, 1);
}

GPtrArray *staff_plan_convoys(const Intelligence *known)
{
    GPtrArray *despatches = arena_list(known->arena);
    GPtrArray *queue = arena_list(known->arena);
    const Grid *accounts = open_accounts(known, queue);
    g_ptr_array_sort(queue, compare_wants);

    /* A depot that is served and still wants more goes to the back of the queue. */
    EACH (Account, account, queue)
        if (want_of(account) > 0 && send_load(known, accounts, account, despatches))
            g_ptr_array_add(queue, account);
    return despatches;
}

static bool is_on_road_to(const void *item, const void *context)
{
    const Delivery *delivery = context;
    const Map *map = delivery->known->map;
    return map_connects(map, (Pace){.road = 1}, map->towns[((const Depot *)item)->town].square,
                        delivery->to);
}

TownId staff_find_haven(const Intelligence *known, const Unit *convoy)
{
    Delivery delivery = {known, convoy->square};
    const Depot *depot = grid_nearest(known->depots, convoy->square, is_on_road_to, &delivery);
    return depot ? depot->town : NONE;
}
