/* Corps that have halted for the whole day draw supplies. */
#include "rules/napoleonic/field.h"
#include "rules/napoleonic/supply.h"

typedef struct {
    Unit *corps;
    Source *sources;
    int *drawn; /* from each source */
    int source_count;
    int wanted;
} Ration;

typedef struct {
    const Day *day;
    const Unit *corps;
} Forager;

static bool holds_enemy_corps(Square square, const void *context)
{
    const Forager *forager = context;
    return field_enemy_corps_at(forager->day, forager->corps, square);
}

static Ration *ration_for(Day *day, Unit *corps)
{
    const Order *order =
        today_of(corps)->activity == ACTIVITY_RESUPPLY ? unit_order(corps) : nullptr;
    Forager forager = {day, corps};
    Country country = {day->scenario, day->world->towns, day->depots, day->paths,
                       .enemy_corps = {holds_enemy_corps, &forager}};
    Source sources[REACH_SQUARES_MAX];
    int found = supply_sources(&country, corps->army->side, corps->square, sources);
    int count = 0;
    for (int i = 0; i < found; i++)
        if (!order || order->town == NONE || order->town == sources[i].town)
            sources[count++] = sources[i];

    int room = settings_capacity(day->scenario, corps->army->side) - corps->supply;
    Ration ration = {corps, ARENA_COPY(day->scratch, sources, count),
                     ARENA_NEW(day->scratch, int, count), count,
                     .wanted = order && order->number > 0 ? MIN(order->number, room) : room};
    return ARENA_COPY(day->scratch, &ration, 1);
}

static void draw(Ration *ration, int most)
{
    Unit *corps = ration->corps;
    most = MIN(most, ration->wanted);
    for (int i = 0; i < ration->source_count && most > 0; i++) {
        Depot *depot = ration->sources[i].depot;
        int amount = depot ? MIN(most, depot->stock) : most;
        if (depot)
            supplies_move(&depot->stock, &corps->supply, amount);
        else
            supplies_gain(corps->army, &corps->supply, amount);
        ration->drawn[i] += amount;
        ration->wanted -= amount;
        most -= amount;
    }
}

static void report_ration(Day *day, const Ration *ration)
{
    const Unit *corps = ration->corps;
    bool drew = false;
    for (int i = 0; i < ration->source_count; i++) {
        if (ration->drawn[i] == 0)
            continue;
        drew = true;
        day_record(day, (Deed){EVENT_DREW, corps, .square = corps->square,
                               .values = {ration->drawn[i], ration->sources[i].town}});
    }
    if (!drew && today_of(corps)->activity == ACTIVITY_RESUPPLY)
        day_record(day,
                   (Deed){ration->source_count > 0 ? EVENT_DEPOTS_DRY : EVENT_NO_DEPOT_IN_REACH,
                          corps, .square = corps->square});
}

/* Of two equally hungry corps, the one with fewer places to draw from goes first. */
static int compare_hunger(const void *a, const void *b)
{
    const Ration *one = *(Ration *const *)a;
    const Ration *other = *(Ration *const *)b;
    int fuller = one->corps->supply - other->corps->supply;
    return fuller ? fuller : one->source_count - other->source_count;
}

void phase_draw(Day *day)
{
    GPtrArray *rations = arena_list(day->scratch);
    EACH (Unit, corps, day->units) {
        Today *today = today_of(corps);
        bool ordered = today->activity == ACTIVITY_RESUPPLY;
        if (corps->kind != CORPS || (!ordered && today->activity != ACTIVITY_FREE))
            continue;
        if (today->fought) {
            if (ordered)
                day_record(day, (Deed){EVENT_DRAW_INTERRUPTED, corps, .square = corps->square});
            continue;
        }
        today->foraged = true;
        today->done |= ordered;
        g_ptr_array_add(rations, ration_for(day, corps));
    }

    /* Nobody fills up until every empty corps has had one supply, so none starves beside plenty. */
    g_ptr_array_sort(rations, compare_hunger);
    EACH (Ration, ration, rations)
        if (ration->corps->supply == 0)
            draw(ration, 1);
    EACH (Ration, ration, rations) {
        draw(ration, G_MAXINT);
        report_ration(day, ration);
    }
}
