#include "rules/core/simulate.h"

#include "rules/core/resolve.h"
#include "rules/core/table.h"

Tally *tally_new(Arena *arena, const Scenario *scenario)
{
    Tally *tally = ARENA_NEW(arena, Tally, 1);
    tally->wins = ARENA_NEW(arena, gint64, scenario->side_count);
    tally->decisive = ARENA_NEW(arena, gint64, scenario->side_count);
    tally->losses = arena_alloc(arena, sizeof *tally->losses * scenario->side_count);
    tally->events = ARENA_NEW(arena, gint64, scenario->rules->event_count);
    return tally;
}

void tally_merge(Tally *total, const Tally *part, const Scenario *scenario)
{
    total->runs += part->runs;
    total->days += part->days;
    total->draws += part->draws;
    total->rejected_lines += part->rejected_lines;
    for (SideId side = 0; side < scenario->side_count; side++) {
        total->wins[side] += part->wins[side];
        total->decisive[side] += part->decisive[side];
        for (int cause = 0; cause < LOSS_CAUSES_MAX; cause++)
            total->losses[side][cause] += part->losses[side][cause];
    }
    for (int kind = 0; kind < scenario->rules->event_count; kind++)
        total->events[kind] += part->events[kind];
}

static World *play_day(const Simulation *simulation, const World *world, const Dice *dice,
                       GError **error)
{
    g_autoptr(Table) table = table_new(world);
    for (SeatId seat = 0; seat < world->scenario->seat_count; seat++) {
        if (world->scenario->seats[seat].side == simulation->silent)
            continue;
        if (simulation->before_sheet && !simulation->before_sheet(simulation->context, error))
            return nullptr;
        g_autofree char *sheet =
            table_caretaker_sheet(table, seat, "simulation", dice, simulation->paths);
        const Orders *orders = table_add_sheet(table, seat, sheet, error);
        if (!orders)
            return nullptr;
        simulation->tally->rejected_lines += orders->errors->len;
    }
    return resolve_day(world, table->orders, dice, simulation->paths, error);
}

static void count_events(Tally *tally, const GPtrArray *events)
{
    EACH (const Event, event, events)
        tally->events[event->kind]++;
}

static void count_result(Tally *tally, const World *world)
{
    Outcome outcome = world->outcome;
    tally->runs++;
    tally->days += world->day;
    if (outcome.winner == NONE) {
        tally->draws++;
    } else {
        tally->wins[outcome.winner]++;
        tally->decisive[outcome.winner] += outcome.decisive;
    }
    EACH (const Army, army, world->armies)
        for (int cause = 0; cause < LOSS_CAUSES_MAX; cause++)
            tally->losses[army->side][cause] += army->losses[cause];
}

bool simulate_campaign(const Simulation *simulation, const Seed *seed, GError **error)
{
    Tally *tally = simulation->tally;
    g_autoptr(World) world = world_copy(simulation->opening);
    while (!world->outcome.over) {
        Seed today = seed_derive(seed, "day %d", world->day + 1);
        Dice dice = dice_seeded(&today);
        g_autoptr(World) yesterday = g_steal_pointer(&world);
        world = play_day(simulation, yesterday, &dice, error);
        if (!world)
            return false;
        count_events(tally, world->events);
        count_events(tally, world->news);
        if (simulation->after_day)
            simulation->after_day(simulation->context, world);
    }
    count_result(tally, world);
    return true;
}
