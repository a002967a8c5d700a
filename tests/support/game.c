#include "tests/support/game.h"

#include "rules/core/forecast.h"
#include "rules/core/snapshot.h"
#include "rules/core/table.h"
#include "server/base/scenarios.h"
#include "server/render/report.h"
#include "tests/suites.h"

json_t *game_scenario(const char *name)
{
    g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/tests/scenarios/%s.json", name);
    g_autoptr(GError) error = nullptr;
    json_t *scenario = scenarios_open(g_file_test(path, G_FILE_TEST_EXISTS) ? path : name, &error);
    assert_no_error(error);
    return scenario;
}

char *game_faults(json_t *scenario)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(World) world = scenarios_read(scenario, &error);
    return g_strdup(world ? "" : error->message);
}

Game *game_new(json_t *scenario)
{
    g_autoptr(GError) error = nullptr;
    Game *game = g_new0(Game, 1);
    game->world = scenarios_read(scenario, &error);
    assert_no_error(error);
    game->scenario = scenario_ref(game->world->scenario);
    game->paths = pathfinder_new(&game->scenario->map);
    game->views = resolve_views(game->world, game->paths);
    game->lines = g_new(GString *, game->scenario->seat_count);
    for (SeatId seat = 0; seat < game->scenario->seat_count; seat++)
        game->lines[seat] = g_string_new(nullptr);
    return game;
}

Game *game_named(const char *name)
{
    g_autoptr(json_t) scenario = game_scenario(name);
    return game_new(scenario);
}

void game_free(Game *game)
{
    for (SeatId seat = 0; seat < game->scenario->seat_count; seat++)
        g_string_free(game->lines[seat], true);
    g_free(game->lines);
    g_ptr_array_unref(game->views);
    pathfinder_free(game->paths);
    world_free(game->world);
    scenario_unref(game->scenario);
    g_free(game);
}

SeatId game_seat(const Game *game, const char *id)
{
    SeatId seat = scenario_find_seat(game->scenario, id);
    ck_assert_msg(seat != NONE, "there is no seat %s", id);
    return seat;
}

void game_order(Game *game, SeatId seat, const char *line)
{
    g_string_append_printf(game->lines[seat], "%s\n", line);
}

char *game_sheet(const Game *game, SeatId seat, const char *lines)
{
    Sheet header = {"test", game->scenario->seats[seat].id, game->world->day + 1, .revision = 1};
    GString *sheet = g_string_new(nullptr);
    sheet_append_header(sheet, &header);
    g_string_append_printf(sheet, "%s\nEND\n", lines);
    return g_string_free(sheet, false);
}

static const View *stored_view(const Game *game, Audience audience, const View *common)
{
    g_autoptr(GBytes) bytes = snapshot_write_view(game->views->pdata[resolve_view_index(audience)]);
    const View *view = snapshot_read_view(game->scenario, audience, bytes, common);
    ck_assert_ptr_nonnull(view);
    return view;
}

static const View *view_for(const Game *game, Audience audience)
{
    if (audience == AUDIENCE_GM)
        return view_ref(game->views->pdata[resolve_view_index(audience)]);
    g_autoptr(ViewRef) common = stored_view(game, AUDIENCE_PUBLIC, nullptr);
    return audience == AUDIENCE_PUBLIC ? g_steal_pointer(&common)
                                       : stored_view(game, audience, common);
}

json_t *game_check_sheet(const Game *game, SeatId seat, const char *sheet)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(ViewRef) view = view_for(game, game->scenario->seats[seat].side);
    g_autoptr(GError) error = nullptr;
    const Sheet *read = sheet_read(arena, sheet, &error);
    assert_no_error(error);
    const Orders *orders = orders_read(arena, roster_new(arena, view), seat, read);
    Forecast forecast = forecast_make(arena, view, orders, game->paths);
    json_t *answer = json_pack("{so}", "errors", report_line_errors(orders));
    report_add_forecast(answer, view, &forecast, seat);
    return answer;
}

json_t *game_check(const Game *game, SeatId seat, const char *lines)
{
    g_autofree char *sheet = game_sheet(game, seat, lines);
    return game_check_sheet(game, seat, sheet);
}

void game_play(Game *game, const Dice *dice)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(GBytes) stored = snapshot_write_world(game->world);
    g_autoptr(World) morning = snapshot_read_world(game->scenario, stored);
    ck_assert_ptr_nonnull(morning);
    g_autoptr(Table) table = table_new(morning);
    for (SeatId seat = 0; seat < game->scenario->seat_count; seat++) {
        g_autofree char *sheet = game_sheet(game, seat, game->lines[seat]->str);
        if (game->lines[seat]->len > 0)
            ck_assert_ptr_nonnull(table_add_sheet(table, seat, sheet, nullptr));
        g_string_truncate(game->lines[seat], 0);
    }
    world_free(game->world);
    game->world = resolve_day(morning, table->orders, dice, game->paths, &error);
    assert_no_error(error);
    g_ptr_array_unref(game->views);
    game->views = resolve_views(game->world, game->paths);
}

json_t *game_report(const Game *game, const char *reader)
{
    SeatId seat = NONE;
    Audience audience = g_str_equal(reader, "gm") ? AUDIENCE_GM : AUDIENCE_PUBLIC;
    if (audience != AUDIENCE_GM && !g_str_equal(reader, "public")) {
        seat = game_seat(game, reader);
        audience = game->scenario->seats[seat].side;
    }
    g_autoptr(ViewRef) view = view_for(game, audience);
    return report_json(view, seat, "test");
}

Dice game_dice(int seed, int day)
{
    Seed today = seed_derive(&(Seed){}, "%d %d", seed, day);
    return dice_seeded(&today);
}

json_t *find_item(const json_t *holder, const char *list, const char *key, const char *value)
{
    EACH_ITEM (item, holder, list)
        if (field_is(item, key, value))
            return item;
    return nullptr;
}

json_t *game_json(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    json_t *parsed = json_loads(json, 0, nullptr);
    ck_assert_msg(parsed, "%s", text);
    return parsed;
}
