#include "rules/core/combat.h"

#include "rules/core/common_events.h"
#include "rules/core/sighting.h"

typedef struct {
    Unit *unit;
    const Army *witness; /* or nullptr */
} Casualty;

Unit *combat_target(const Day *day, const Unit *attacker, Square centre, int range, TargetRank rank)
{
    Unit *best = nullptr;
    int best_score = G_MAXINT;
    EACH_AROUND (Unit, enemy, day->grid, centre, range) {
        int wanted =
            unit_is_enemy(attacker, enemy) && !enemy->doomed ? rank(attacker, enemy) : NONE;
        int score = wanted * (range + 1) + square_kings(centre, enemy->square);
        if (wanted != NONE && score < best_score) {
            best = enemy;
            best_score = score;
        }
    }
    return best;
}

bool combat_in_cover(const Day *day, const Unit *unit)
{
    const Ground *ground = map_ground(day->map, unit->square);
    return ground->town != NONE || ground->terrain == TERRAIN_DIFFICULT;
}

void combat_make_news(Day *day, const Unit *attacker, const Unit *target)
{
    if (!day->clashes)
        day->clashes = grid_new(day->scratch, day->units->len / 4);
    if (grid_first(day->clashes, target->square))
        return;
    grid_add(day->clashes, target->square, target->army);
    day_record_for(day, attacker->army->side, target->army->side,
                   (Deed){EVENT_FIGHTING, .square = target->square});
}

void combat_destroy(Day *day, const Unit *attacker, Unit *target, int cause)
{
    if (target->doomed)
        return;
    target->doomed = true;
    target->army->losses[cause] += day->scenario->rules->strength(day->scenario, target);
    Casualty casualty = {target, attacker ? attacker->army : nullptr};
    g_ptr_array_add(day->fallen, ARENA_COPY(day->scratch, &casualty, 1));
    if (attacker)
        combat_make_news(day, attacker, target);
}

void combat_clear_the_field(Day *day)
{
    EACH (const Casualty, casualty, day->fallen) {
        day_remove(day, casualty->unit);
        if (casualty->witness)
            sighting_strike_off(day, casualty->witness, casualty->unit);
    }
    g_ptr_array_set_size(day->fallen, 0);
}

Unit *combat_seize(Day *day, const Unit *captor, Unit *prize)
{
    const RuleSystem *rules = day->scenario->rules;
    Unit *taken = day_raise_unit(day, captor->army, prize->kind, prize->square);
    memcpy(taken + 1, prize + 1, rules->unit_size - sizeof(Unit));
    taken->seat = captor->seat;
    taken->name = arena_printf(day->world->arena, "Captured %s %d", rules->kinds[prize->kind].noun,
                               captor->army->raised);
    for (int store = 0; store < STORES_MAX; store++)
        supplies_hand_over(prize, taken, store, prize->stores[store]);
    day_remove(day, prize);
    sighting_strike_off(day, captor->army, prize);
    return taken;
}
