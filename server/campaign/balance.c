#include "server/campaign/balance.h"

#include "rules/core/resolve.h"
#include "rules/core/table.h"
#include "server/render/fields.h"

typedef struct {
    const World *opening;
    Pathfinder *paths;
    gint64 give_up;
    json_t *sums;
} Trial;

static void count(json_t *counts, const char *key, json_int_t more)
{
    json_object_set_new(counts, key, json_integer(field_number(counts, key) + more));
}

static World *play_day(const Trial *trial, const World *world, const Seed *game, GError **error)
{
    Seed today = seed_derive(game, "day %d", world->day + 1);
    Dice dice = dice_seeded(&today);
    g_autoptr(Table) table = table_new(world);
    for (SeatId seat = 0; seat < world->scenario->seat_count; seat++) {
        if (g_get_monotonic_time() > trial->give_up)
            return FAIL_NULL(error, PROBLEM_TOO_LARGE,
                             "One game of this scenario takes too long to be played here. Download "
                             "it, and run \"etape simulate\" on the file.");
        g_autofree char *sheet =
            table_caretaker_sheet(table, seat, "simulation", &dice, trial->paths);
        if (!table_add_sheet(table, seat, sheet, error))
            return NULL;
    }
    return resolve_day(world, table->orders, &dice, trial->paths, error);
}

/* `met` is the set of the troubles that have befallen each unit in this game. */
static void count_troubles(const Trial *trial, const World *world, json_t *met)
{
    EACH (const Event, event, world->events) {
        const char *trouble = world->scenario->rules->events[event->kind].trouble;
        if (!trouble || event->who.type != PARTY_UNIT)
            continue;
        count(json_object_get(trial->sums, "squares"), square_name(event->square).text, 1);
        g_autofree char *plight = g_strdup_printf("%s: %s", event->who.name, trouble);
        if (json_object_get(met, plight))
            continue;
        json_object_set_new(met, plight, json_true());
        count(json_object_get(trial->sums, "troubles"), plight, 1);
    }
}

static bool play_game(const Trial *trial, int number, GError **error)
{
    Seed usual = seed_derive(&(Seed){{0}}, "1");
    Seed seed = seed_derive(&usual, "run %d", number);
    g_autoptr(json_t) met = json_object();
    g_autoptr(World) world = world_copy(trial->opening);
    while (!world->outcome.over) {
        g_autoptr(World) yesterday = g_steal_pointer(&world);
        world = play_day(trial, yesterday, &seed, error);
        if (!world)
            return false;
        count_troubles(trial, world, met);
    }
    SideId winner = world->outcome.winner;
    count(trial->sums, "games", 1);
    count(trial->sums, "days", world->day);
    count(trial->sums, "draws", winner == NONE);
    if (winner != NONE)
        count(json_object_get(trial->sums, "wins"), world->scenario->sides[winner].id, 1);
    return true;
}

json_t *balance_play(const World *opening, BalanceSlice slice, GError **error)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(Pathfinder) paths = pathfinder_new(&opening->scenario->map);
    g_autoptr(json_t) sums = json_pack("{s{} s{} s{}}", "wins", "troubles", "squares");
    Trial trial = {opening, paths, start + slice.limit, sums};
    do {
        if (!play_game(&trial, ++slice.played, error))
            return NULL;
    } while (slice.played < BALANCE_GAMES && g_get_monotonic_time() < start + slice.length);
    const Scenario *scenario = opening->scenario;
    json_t *sides = json_array();
    for (SideId side = 0; side < scenario->side_count; side++)
        json_array_append_new(sides, json_pack("{ss ss}", "id", scenario->sides[side].id, "name",
                                               scenario->sides[side].name));
    return json_pack("{si so ss sO}", "of", BALANCE_GAMES, "sides", sides, "turn",
                     scenario->rules->wording.turn, "sums", sums);
}
