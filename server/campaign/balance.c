#include "server/campaign/balance.h"

#include "rules/core/simulate.h"
#include "server/render/fields.h"

typedef struct {
    gint64 give_up;
    json_t *troubles, *squares;
    json_t *met; /* the set of the troubles that have befallen each unit in this game */
} Trial;

static void count(json_t *counts, const char *key)
{
    json_object_set_new(counts, key, json_integer(field_number(counts, key) + 1));
}

static bool check_time(void *context, GError **error)
{
    const Trial *trial = context;
    return g_get_monotonic_time() <= trial->give_up ||
           FAIL(error, PROBLEM_TOO_LARGE,
                "One game of this scenario takes too long to be played here. Download it, and run "
                "\"etape simulate\" on the file.");
}

static void count_troubles(void *context, const World *evening)
{
    const Trial *trial = context;
    EACH (const Event, event, evening->events) {
        const char *trouble = evening->scenario->rules->events[event->kind].trouble;
        if (!trouble || event->who.type != PARTY_UNIT)
            continue;
        count(trial->squares, square_name(event->square).text);
        g_autofree char *plight = g_strdup_printf("%s: %s", event->who.name, trouble);
        if (json_object_get(trial->met, plight))
            continue;
        json_object_set_new(trial->met, plight, json_true());
        count(trial->troubles, plight);
    }
}

static json_t *slice_json(const Scenario *scenario, const Tally *tally, const Trial *trial)
{
    json_t *sides = json_array();
    json_t *wins = json_object();
    for (SideId side = 0; side < scenario->side_count; side++) {
        const char *id = scenario->sides[side].id;
        json_array_append_new(sides,
                              json_pack("{ss ss}", "id", id, "name", scenario->sides[side].name));
        if (tally->wins[side] > 0)
            json_object_set_new(wins, id, json_integer(tally->wins[side]));
    }
    json_t *sums = json_pack("{sI sI sI so sO sO}", "games", (json_int_t)tally->runs, "days",
                             (json_int_t)tally->days, "draws", (json_int_t)tally->draws, "wins",
                             wins, "troubles", trial->troubles, "squares", trial->squares);
    return json_pack("{si so ss so}", "of", BALANCE_GAMES, "sides", sides, "turn",
                     scenario->rules->wording.turn, "sums", sums);
}

json_t *balance_play(const World *opening, BalanceSlice slice, GError **error)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Pathfinder) paths = pathfinder_new(&opening->scenario->map);
    g_autoptr(json_t) troubles = json_object();
    g_autoptr(json_t) squares = json_object();
    g_autoptr(json_t) met = json_object();
    Trial trial = {start + slice.limit, troubles, squares, met};
    Simulation simulation = {.opening = opening,
                             .silent = NONE,
                             .paths = paths,
                             .tally = tally_new(arena, opening->scenario),
                             .before_sheet = check_time,
                             .after_day = count_troubles,
                             .context = &trial};
    Seed usual = seed_derive(&(Seed){}, "1");
    do {
        Seed seed = seed_derive(&usual, "run %d", ++slice.played);
        json_object_clear(met);
        if (!simulate_campaign(&simulation, &seed, error))
            return nullptr;
    } while (slice.played < BALANCE_GAMES && g_get_monotonic_time() < start + slice.length);
    return slice_json(opening->scenario, simulation.tally, &trial);
}
