#include "rules/core/table.h"

Table *table_new(const World *world)
{
    Arena *arena = arena_new();
    Table *table = ARENA_NEW(arena, Table, 1);
    *table = (Table){
        .arena = arena,
        .world = world,
        .rosters = ARENA_NEW(arena, Roster *, world->scenario->side_count),
        .advice = ARENA_NEW(arena, GString *, world->scenario->seat_count),
        .orders = arena_list(arena),
    };
    return table;
}

void table_free(Table *table)
{
    arena_unref(table->arena);
}

static Roster *roster_of(Table *table, SeatId seat)
{
    SideId side = table->world->scenario->seats[seat].side;
    if (!table->rosters[side]) {
        View *view = view_new(table->world, side);
        arena_own(table->arena, view, (GDestroyNotify)view_unref);
        table->rosters[side] = roster_new(table->arena, view);
    }
    return table->rosters[side];
}

const Orders *table_add_sheet(Table *table, SeatId seat, const char *text, GError **error)
{
    const Sheet *sheet = sheet_read(table->arena, text, error);
    if (!sheet)
        return nullptr;
    Orders *orders = orders_read(table->arena, roster_of(table, seat), seat, sheet);
    g_ptr_array_add(table->orders, orders);
    return orders;
}

static void free_lines(void *lines)
{
    g_string_free(lines, true);
}

static void consult_caretaker(Table *table, const View *view, const Dice *whim, Pathfinder *paths)
{
    const Scenario *scenario = view->scenario;
    for (SeatId seat = 0; seat < scenario->seat_count; seat++)
        if (scenario->seats[seat].side == view->audience)
            table->advice[seat] = arena_own(table->arena, g_string_new(nullptr), free_lines);
    scenario->rules->caretaker(view, whim, paths, table->advice);
}

char *table_caretaker_sheet(Table *table, SeatId seat, const char *campaign, const Dice *whim,
                            Pathfinder *paths)
{
    const View *view = roster_view(roster_of(table, seat));
    Sheet header = {campaign, view->scenario->seats[seat].id, view->day + 1, .revision = 1};
    GString *sheet = g_string_new(nullptr);
    sheet_append_header(sheet, &header);
    if (!table->advice[seat])
        consult_caretaker(table, view, whim, paths);
    g_string_append_printf(sheet, "%sEND\n", table->advice[seat]->str);
    return g_string_free(sheet, false);
}
