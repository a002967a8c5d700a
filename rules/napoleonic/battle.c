/* Field battles: who gives way, who is drawn in, and who holds the ground afterwards. */
#include "rules/napoleonic/combat.h"

static bool attacks(const Unit *corps)
{
    return today_of(corps)->activity == ACTIVITY_ATTACK;
}

/* The corps on the next square, if it has neither fought nor withdrawn today. */
static Unit *standing_neighbour(const Day *day, const Unit *corps, Direction direction)
{
    Unit *other = field_corps_at(day, square_step(corps->square, direction));
    return other && !today_of(other)->withdrew && !today_of(other)->fought ? other : nullptr;
}

static Unit *standing_enemy(const Day *day, const Unit *corps)
{
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        Unit *other = standing_neighbour(day, corps, direction);
        if (other && unit_is_enemy(corps, other))
            return other;
    }
    return nullptr;
}

/* Attackers follow into a square that the enemy has left, or storm it if a garrison is still there.
 */
static void pursue(Day *day, Unit *corps, const Square *left, guint count)
{
    Today *today = today_of(corps);
    Square stood = corps->square;
    for (guint i = 0; i < count && today->storming == NONE; i++)
        if (square_steps(stood, left[i]) == 1 && field_enemy_garrison_at(day, corps, left[i]))
            today->storming = left[i];
    for (guint i = 0; i < count && today->storming == NONE && corps->square == stood; i++)
        field_advance(day, corps, left[i]);
}

/* Halted enemies fall back. If that leaves it nobody to fight, the attacker follows and is done. */
static void drive_off_halted(Day *day, Unit *attacker)
{
    Square left = NONE;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        Unit *other = standing_neighbour(day, attacker, direction);
        if (other && unit_is_enemy(attacker, other) && today_of(other)->activity == ACTIVITY_HALT &&
            field_fall_back(day, other, attacker))
            left = square_step(attacker->square, direction);
    }
    if (left == NONE || standing_enemy(day, attacker))
        return;
    today_of(attacker)->storming = NONE;
    pursue(day, attacker, &left, 1);
    today_of(attacker)->activity = ACTIVITY_HOLD;
}

static Force *force_of(Combat *battle, const Unit *corps)
{
    for (int i = 0; i < 2; i++)
        if (battle->forces[i].army == corps->army)
            return &battle->forces[i];
    return nullptr;
}

/* Whether the corps attacks, or is attacked by, a corps of the battle's other side. */
static bool is_principal(const Day *day, Combat *battle, const Unit *corps)
{
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        const Unit *other = standing_neighbour(day, corps, direction);
        if (other && unit_is_enemy(corps, other) && force_of(battle, other) &&
            (attacks(corps) || attacks(other)))
            return true;
    }
    return false;
}

/* Corps next to either principal join in, and fights that a corps connects are one battle. */
static void draw_in_corps(Day *day, Combat *battle, Unit *first)
{
    g_autoptr(GPtrArray) engaged = g_ptr_array_new();
    g_autoptr(GHashTable) listed = g_hash_table_new(nullptr, nullptr);
    g_ptr_array_add(engaged, first);
    g_hash_table_add(listed, first);
    EACH (Unit, corps, engaged) {
        bool principal = is_principal(day, battle, corps);
        Force *force = force_of(battle, corps);
        g_ptr_array_add(force->units, corps);
        force->defends &= !(principal && attacks(corps));
        for (Direction direction = 0; direction < DIRECTIONS; direction++) {
            Unit *other = standing_neighbour(day, corps, direction);
            if (other && force_of(battle, other) &&
                (principal || is_principal(day, battle, other)) && g_hash_table_add(listed, other))
                g_ptr_array_add(engaged, other);
        }
    }
}

static const Unit *nearest_to(const Unit *corps, const Force *force)
{
    const Unit *nearest = force->units->pdata[0];
    EACH (const Unit, other, force->units)
        if (square_steps(other->square, corps->square) <
            square_steps(nearest->square, corps->square))
            nearest = other;
    return nearest;
}

static void suffer_encirclement(Day *day, Unit *corps)
{
    int men = troops_lose_steps(day, corps, &troops_of(corps)->infantry,
                                settings_of(day->scenario)->trapped_steps, LOSS_BATTLE);
    day_record(day, (Deed){EVENT_TRAPPED, corps, .square = corps->square, .values = {men}});
    troops_disband_if_spent(day, corps, LOSS_BATTLE);
}

/* The rear goes first, to make room; whoever is still hemmed in when no one else can go, stays. */
static void retreat(Day *day, const Combat *battle)
{
    const GPtrArray *beaten = battle->loser->units;
    for (bool progress = true; progress;) {
        progress = false;
        for (guint i = beaten->len; i-- > 0;) {
            Unit *corps = beaten->pdata[i];
            if (!corps->gone && !today_of(corps)->withdrew)
                progress |= field_fall_back(day, corps, nearest_to(corps, battle->winner));
        }
    }
    EACH (Unit, corps, beaten)
        if (!corps->gone && !today_of(corps)->withdrew)
            suffer_encirclement(day, corps);
}

static void fight(Day *day, Unit *attacker, Unit *defender)
{
    Combat battle = {
        .name = "battle",
        .square = defender->square,
        .forces = {{attacker->army, arena_list(day->scratch), .defends = true},
                   {defender->army, arena_list(day->scratch), .defends = true}},
    };
    draw_in_corps(day, &battle, attacker);
    if (!combat_take_verdict(day, &battle))
        combat_decide(day, &battle);
    day_record_for(day, battle.winner->army->side, battle.loser->army->side,
                   (Deed){EVENT_BATTLE, .square = battle.square});

    Square *left = ARENA_NEW(day->scratch, Square, battle.loser->units->len);
    EACH (const Unit, corps, battle.loser->units)
        left[corps_index] = corps->square;
    combat_suffer(day, &battle, battle.winner);
    combat_suffer(day, &battle, battle.loser);
    retreat(day, &battle);
    EACH (Unit, corps, battle.winner->units)
        if (!corps->gone && attacks(corps))
            pursue(day, corps, left, battle.loser->units->len);
    combat_reveal(day, &battle);
}

void phase_battle(Day *day)
{
    EACH (Unit, corps, day->units)
        if (attacks(corps))
            drive_off_halted(day, corps);
    g_autoptr(GPtrArray) attackers = g_ptr_array_new();
    EACH (Unit, corps, day->units)
        if (attacks(corps) && standing_enemy(day, corps))
            g_ptr_array_add(attackers, corps);
    EACH (Unit, corps, attackers) {
        if (today_of(corps)->fought)
            continue;
        Unit *enemy = standing_enemy(day, corps);
        if (enemy)
            fight(day, corps, enemy);
        else
            day_record(day, (Deed){EVENT_FORESTALLED, corps, .square = corps->square});
    }
}
