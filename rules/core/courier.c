#include "rules/core/courier.h"

#include "rules/core/system.h"
#include "rules/core/words.h"

enum { OPEN_COST = 2, DIFFICULT_COST = 4 };

const char *courier_refusal(Arena *arena, const Scenario *scenario, const char *to,
                            const char *text)
{
    if (scenario_find_seat(scenario, to) == NONE)
        return arena_printf(arena, "there is no seat \"%s\". Seats have ids such as %s.", to,
                            scenario->seats[0].id);
    if (g_utf8_strlen(text, -1) > LETTER_CHARACTERS_MAX)
        return "the limit for a letter is 5,000 characters.";
    return *words_tidy(arena, text) ? nullptr : "the letter is empty.";
}

Square *courier_headquarters(Arena *arena, const World *world)
{
    const Scenario *scenario = world->scenario;
    Square *squares = ARENA_NEW(arena, Square, scenario->seat_count);
    bool *settled = ARENA_NEW(arena, bool, scenario->seat_count);
    for (SeatId seat = 0; seat < scenario->seat_count; seat++)
        squares[seat] = NONE;
    EACH (const Army, army, world->armies) {
        EACH (const Unit, unit, army->units) {
            bool commanded = scenario->rules->kinds[unit->kind].commanded;
            if (squares[unit->seat] == NONE || (commanded && !settled[unit->seat]))
                squares[unit->seat] = unit->square;
            settled[unit->seat] |= commanded;
        }
    }
    return squares;
}

int courier_nights(Pathfinder *paths, Square from, Square to, int pace)
{
    g_assert(pace >= 1 && pace <= PACE_POINTS_MAX);
    if (from == NONE || to == NONE || from == to)
        return 0;
    g_autoptr(Arena) scratch = arena_new();
    PathQuery query = {from, to,
                       .pace = {pace, 1, MIN(OPEN_COST, pace), MIN(DIFFICULT_COST, pace)}};
    Path path;
    if (!path_find(paths, &query, scratch, &path))
        path.arrival = OPEN_COST * square_steps(from, to);
    return (path.arrival - 1) / pace;
}
