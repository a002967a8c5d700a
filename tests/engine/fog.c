/* Non-interference: worlds that differ only in what a seat cannot see give it the same bytes. */
#include "rules/core/table.h"
#include "server/render/despatch.h"
#include "server/render/page_desk.h"
#include "server/render/page_report.h"
#include "server/render/report.h"
#include "tests/suites.h"
#include "tests/support/random_world.h"

enum { WORLDS_A_BATCH = 25, READER = 0, FAR_DAYS = 4 };

/* What can be hidden in each rule system. JSON is written with apostrophes. */
typedef struct {
    const char *rules;
    int sight;          /* the farthest that anything sees, by the rule book */
    const char *secret; /* fields that nobody can tell by looking */
    const char *far;    /* units for a distant army */
    const char *far_orders[FAR_DAYS];
    const char *far_sign[2]; /* a field that only a unit of that army gets, by those orders */
    const char *clash;       /* an event that shows that the sides have met */
} Secrets;

/* clang-format off */
static const Secrets all_secrets[] = {
    {"napoleonic", 2, "{'lost': 1}", "[{'id': 'far', 'kind': 'corps'}]",
     {"far: RESUPPLY", "far: PATROL Yon, Far", "Far depot: SEND 1 TO Yon DAILY", "far: MOVE AE9"},
     {"bound", "Yon"}, "battle_dice"},
    {"sector", 2, "{'defence': 9, 'size': 7}",
     ("[{'id': 'far', 'kind': 'armour'}, {'id': 'far2', 'kind': 'hq'},"
      " {'id': 'far3', 'kind': 'logistics'}, {'id': 'far4', 'kind': 'artillery'}]"),
     {"far4: FIRE AC5", "far: PRIORITY 1", "far2: MOVE AE9", "far: MOVE Yon"},
     {"trouble", "UNSUPPLIED, DISORGANISED"}, "land_attack"},
    {"motorised", 2, "{'facing': 'north'}",
     "[{'id': 'far', 'kind': 'battalion'}, {'id': 'far2', 'kind': 'tank', 'battalion': 'far'}]",
     {"far: MOVE Yon", "far2: PIVOT AB1", "far: FIRE 2", "far: HOLD"},
     {"town", "Yon"}, "fire"},
    {"evacuation", 3, "{'men': 5}",
     "[{'id': 'far', 'kind': 'truck', 'chests': 2}, {'id': 'far2', 'kind': 'section'}]",
     {"far: UNLOAD", "far2: LOAD", "far: MOVE Yon", "far2: MOVE AE9"},
     {"name", "The cache at AB5"}, "fire"},
};
/* clang-format on */

static const Secrets *secrets_of(int batch)
{
    for (size_t i = 0; i < G_N_ELEMENTS(all_secrets); i++)
        if (g_str_equal(all_secrets[i].rules, random_batch_rules(batch)->name))
            return &all_secrets[i];
    ck_abort_msg("Say what can be hidden under the %s rules.", random_batch_rules(batch)->name);
    return nullptr;
}

/* Everything that the first seat, and any spectator, can be shown. */
static char *all_outputs(const Game *game, const char *lines)
{
    g_autoptr(json_t) report = game_report(game, "s0-0");
    report_add_reach(report, game->views->pdata[resolve_view_index(0)]);
    g_autoptr(json_t) common = game_report(game, "public");
    g_autoptr(json_t) check = game_check(game, READER, lines);
    g_autofree char *text = despatch_report(report, game->scenario);
    g_autoptr(Table) table = table_new(game->world);
    Dice whim = game_dice(0, 0);
    g_autofree char *advice = table_caretaker_sheet(table, READER, "test", &whim, game->paths);
    g_autoptr(json_t) page = page_report(report, game->scenario);
    g_autofree char *desk = page_desk_data(report, game->scenario);
    g_autoptr(json_t) all = json_pack("[OOOssOs]", report, common, check, text, advice, page, desk);
    return json_dumps(all, JSON_INDENT(1));
}

static char *probing_lines(GRand *random, const Game *game)
{
    g_autoptr(GPtrArray) lines = random_orders(random, game, READER);
    /* Every unit is named, the enemy's too. */
    for (int i = 0; i < 40; i++)
        g_ptr_array_add(lines, g_strdup_printf("u%d: HOLD\ns1/%d: HOLD\n", i, i));
    g_ptr_array_add(lines, nullptr);
    return g_strjoinv("", (char **)lines->pdata);
}

static void assert_same_outputs(const Game *one, const Game *other, GRand *random, int seed)
{
    g_autofree char *lines = probing_lines(random, one);
    g_autofree char *first = all_outputs(one, lines);
    g_autofree char *second = all_outputs(other, lines);
    size_t at = 0;
    while (first[at] && first[at] == second[at])
        at++;
    size_t from = at > 200 ? at - 200 : 0;
    ck_assert_msg(first[at] == second[at], "seed %d, day %d:\n%.400s\n--- and ---\n%.400s", seed,
                  one->world->day, first + from, second + from);
}

static bool is_enemys(const json_t *unit)
{
    return g_str_has_prefix(field_text(unit, "seat"), "s1");
}

/* Worked out from the rule book, not from the engine. A band is seen only by a patrol next to it.
 */
static bool may_be_seen(const Secrets *secrets, const json_t *truth, const json_t *unit)
{
    bool band = field_is(unit, "kind", "guerrilla");
    EACH_ITEM (watcher, truth, "units")
        if (!is_enemys(watcher) && (!band || field_is(watcher, "kind", "cavalry")) &&
            square_kings(field_square(watcher), field_square(unit)) <= (band ? 1 : secrets->sight))
            return true;
    return false;
}

/* Takes `units` as the scenario's, if the rules allow it. */
static bool try_units(json_t *scenario, json_t *units)
{
    g_autoptr(json_t) old = json_incref(json_object_get(scenario, "units"));
    json_object_set_new(scenario, "units", units);
    if (scenario_is_valid(scenario))
        return true;
    json_object_set(scenario, "units", old);
    return false;
}

static json_t *units_without(const json_t *scenario, const json_t *unwanted)
{
    json_t *units = json_array();
    EACH_ITEM (unit, scenario, "units")
        if (!field_is(unit, "id", field_text(unwanted, "id")))
            json_array_append(units, unit);
    return units;
}

static void disguise(json_t *scenario, const json_t *unit, json_t *changes)
{
    json_t *units = units_without(scenario, unit);
    json_t *changed = json_copy((json_t *)unit);
    json_object_update_new(changed, changes);
    json_array_insert_new(units, 0, changed);
    try_units(scenario, units);
}

/* Unseen enemies go; the rest change their names, strength and places in the list. */
static int change_the_hidden(const Secrets *secrets, json_t *scenario, const json_t *truth)
{
    g_autoptr(json_t) listed = json_incref(json_object_get(scenario, "units"));
    int removed = 0;
    for (size_t i = json_array_size(listed); i-- > 0;) {
        json_t *unit = json_array_get(listed, i);
        if (!is_enemys(unit))
            continue;
        json_object_set_new(unit, "name", json_string("Another name"));
        if (!may_be_seen(secrets, truth, unit)) {
            removed += try_units(scenario, units_without(scenario, unit));
            continue;
        }
        disguise(scenario, unit, game_json(secrets->secret));
        disguise(scenario, find_item(scenario, "units", "id", field_text(unit, "id")),
                 json_pack("{so}", "id", json_sprintf("other%zu", i)));
    }
    return removed;
}

static void restock_enemy(json_t *scenario, int from_column)
{
    EACH_ITEM (town, json_object_get(scenario, "map"), "towns")
        if (field_is(town, "side", "s1") && square_x(field_square(town)) >= from_column)
            json_object_set_new(json_object_get(town, "depot"), "stock", json_integer(77));
    json_object_set_new(find_item(scenario, "sides", "id", "s1"), "briefing",
                        json_string("secret"));
}

START_TEST(the_opening_shows_nothing_of_what_is_hidden)
{
    int removed = 0;
    for (int seed = _i * WORLDS_A_BATCH; seed < (_i + 1) * WORLDS_A_BATCH; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario = random_scenario_for(random_batch_rules(_i), random, 15, 2);
        g_autoptr(Game) game = game_new(scenario);
        g_autoptr(json_t) truth = game_report(game, "gm");

        removed += change_the_hidden(secrets_of(_i), scenario, truth);
        restock_enemy(scenario, 0);
        g_autoptr(Game) twin = game_new(scenario);
        assert_same_outputs(game, twin, random, seed);
    }
    ck_assert_int_gt(removed, WORLDS_A_BATCH);
}
END_TEST

/* The twin's enemy has another army far to the east, beyond a sea. */
static Game *twin_with_distant_army(int batch, const json_t *scenario, json_t **plain)
{
    bool depots = random_batch_rules(batch)->keeps_depots;
    *plain = json_deep_copy(scenario);
    json_t *map = json_object_get(*plain, "map");
    EACH_ITEM (row, map, "terrain") {
        g_autofree char *wider =
            g_strconcat(json_string_value(row), "~~~~~~~~~~~~..........", nullptr);
        json_string_set(row, wider);
    }
    json_array_append_new(json_object_get(map, "roads"), json_pack("[ss]", "AB5", "AK5"));
    for (int i = 0; i < 2; i++)
        json_array_append_new(json_object_get(map, "towns"),
                              json_pack("{ss ss ss so*}", "name", i ? "Yon" : "Far", "square",
                                        i ? "AK5" : "AB5", "side", "s1", "depot",
                                        depots ? json_pack("{si}", "stock", 2) : nullptr));
    json_array_append_new(json_object_get(*plain, "seats"),
                          json_pack("{ss ss}", "id", "s1-far", "side", "s1"));
    if (depots)
        json_object_set_new(find_item(*plain, "sides", "id", "s1"), "supply",
                            json_string("detached"));

    g_autoptr(json_t) twin = json_deep_copy(*plain);
    g_autoptr(json_t) far = json_pack("{so}", "units", game_json(secrets_of(batch)->far));
    EACH_ITEM (unit, far, "units") {
        json_object_update_new(unit, json_pack("{ss ss}", "seat", "s1-far", "square", "AB5"));
        json_array_insert(json_object_get(twin, "units"), unit_index, unit);
    }
    EACH_ITEM (unit, twin, "units")
        if (is_enemys(unit))
            json_object_set_new(unit, "name", json_string("Another name"));
    return game_new(twin);
}

static void order_both(Game *game, Game *twin, GRand *random, SeatId seat)
{
    g_autoptr(GPtrArray) lines = random_orders(random, game, seat);
    /* A patrol left to its staff picks its beat by its place in the list, and is seen to. */
    g_autoptr(json_t) truth = game_report(game, "gm");
    EACH_ITEM (unit, truth, "units")
        if (is_enemys(unit) && field_is(unit, "kind", "cavalry"))
            g_ptr_array_insert(lines, 0, g_strdup_printf("%s: HOLD", field_text(unit, "id")));
    EACH (const char, line,
          lines) { /* The ids of the enemy's raised units are among what differs. */
        if (g_str_has_prefix(line, "s1/") ||
            (game->scenario->seats[seat].side && strstr(line, "PATROL")))
            continue;
        game_order(game, seat, line);
        game_order(twin, seat, line);
    }
}

START_TEST(days_of_fighting_show_nothing_of_a_distant_army)
{
    const Secrets *secrets = secrets_of(_i);
    int met = 0;
    for (int seed = _i * WORLDS_A_BATCH; seed < (_i + 1) * WORLDS_A_BATCH; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario = random_scenario_for(random_batch_rules(_i), random, 15, 2);
        g_autoptr(json_t) plain = nullptr;
        g_autoptr(Game) twin = twin_with_distant_army(_i, scenario, &plain);
        g_autoptr(Game) game = game_new(plain);
        for (int day = 1; day <= FAR_DAYS + 1; day++) {
            for (SeatId seat = 0; seat < 4; seat++)
                order_both(game, twin, random, seat);
            if (day <= FAR_DAYS)
                game_order(twin, game_seat(twin, "s1-far"), secrets->far_orders[day - 1]);
            Dice dice = game_dice(seed, day);
            game_play(game, &dice);
            game_play(twin, &dice);
            /* The verdict is public, and counts everything. */
            if (game->world->outcome.over || twin->world->outcome.over)
                break;
            assert_same_outputs(game, twin, random, seed);
            g_autoptr(json_t) report = game_report(game, "s0-0");
            met += find_item(report, "events", "kind", secrets->clash) != nullptr;
        }
        g_autoptr(json_t) truth = game_report(twin, "gm");
        if (twin->world->day > FAR_DAYS)
            ck_assert_ptr_nonnull(
                find_item(truth, "units", secrets->far_sign[0], secrets->far_sign[1]));
    }
    ck_assert_int_gt(met, 5);
}
END_TEST

Suite *suite_fog(void)
{
    Suite *suite = suite_create("fog");
    TCase *tests = suite_add_case(suite, "fog");
    tcase_add_loop_test(tests, the_opening_shows_nothing_of_what_is_hidden, 0, random_batches());
    tcase_add_loop_test(tests, days_of_fighting_show_nothing_of_a_distant_army, 0,
                        random_batches());
    return suite;
}
