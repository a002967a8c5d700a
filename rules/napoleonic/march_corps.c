/* Corps against corps: who stops for whom, and who gets a square that two of them want. */
#include "rules/napoleonic/march.h"

/* Against dice that always tie, as a forecast's do. */
enum { TIE_ROLLS_MAX = 20 };

typedef struct {
    Day *day;
    GHashTable *disputes; /* the pairs whose roll has been logged */
} Traffic;

static bool attacks(const March *march)
{
    return today_of(march->unit)->activity == ACTIVITY_ATTACK;
}

static Square next_square(const March *march)
{
    return march->stage.squares[march->taken];
}

static void log_roll(Traffic *traffic, Deed deed)
{
    char *pair = g_strdup_printf("%s\n%s", deed.who->id, deed.whom->id);
    if (g_hash_table_add(traffic->disputes, pair))
        day_record(traffic->day, deed);
}

/* The one with less far to go has the way, and then the one that rolls higher. */
static bool has_way_over(Traffic *traffic, const March *one, const March *other, Square square)
{
    if (one->to_go != other->to_go)
        return one->to_go < other->to_go;
    for (int attempt = 1; attempt <= TIE_ROLLS_MAX; attempt++) {
        int mine = dice_roll(traffic->day->dice, "way %s %d", one->unit->id, attempt);
        int theirs = dice_roll(traffic->day->dice, "way %s %d", other->unit->id, attempt);
        if (mine < theirs)
            log_roll(traffic,
                     (Deed){EVENT_RIGHT_OF_WAY, other->unit, one->unit, square, {theirs, mine}});
        else if (mine > theirs)
            log_roll(traffic,
                     (Deed){EVENT_RIGHT_OF_WAY, one->unit, other->unit, square, {mine, theirs}});
        if (mine != theirs)
            return mine > theirs;
    }
    return today_of(one->unit)->dawn < today_of(other->unit)->dawn;
}

/* A corps that starts the day in contact may always take its first step out of it. */
static bool shuns_contact(const March *march)
{
    return !attacks(march) && !(march->taken == 0 && today_of(march->unit)->in_contact);
}

/* Judges a step against where everyone stands as the impulse begins. */
static bool may_step(Day *day, March *march)
{
    Unit *corps = march->unit;
    Square next = next_square(march);
    /* An attacker waits beside its enemy, and follows if that marches off. */
    if (attacks(march) && field_enemy_corps_beside(day, corps, corps->square))
        return false;
    const Unit *obstacle = field_enemy_corps_at(day, corps, next);
    if (!obstacle && shuns_contact(march))
        obstacle = field_enemy_corps_beside(day, corps, next);
    if (!obstacle) {
        obstacle = field_enemy_garrison_at(day, corps, next);
        if (obstacle && attacks(march))
            today_of(corps)->storming = next;
    }
    if (obstacle)
        march_stop(march, obstacle);
    return !obstacle;
}

/* An enemy that is stepping onto or beside the same square in this impulse, and goes first. */
static const March *rival_ahead_of(Traffic *traffic, const Grid *claims, const March *march)
{
    Square next = next_square(march);
    EACH_AROUND (const March, rival, claims, next, 1) {
        int apart = square_steps(next, next_square(rival));
        if (!unit_is_enemy(march->unit, rival->unit) || apart > 1)
            continue;
        if (apart == 1 && !shuns_contact(march))
            continue;
        if ((apart == 1 && !shuns_contact(rival)) || has_way_over(traffic, rival, march, next))
            return rival;
    }
    return nullptr;
}

/* `going` has the corps that may yet take a step, and loses those that will not. */
static void run_impulse(Traffic *traffic, GPtrArray *going, int impulse)
{
    Day *day = traffic->day;
    g_autoptr(GPtrArray) stepping = g_ptr_array_sized_new(going->len);
    int kept = 0;
    EACH (March, march, going) {
        if (march_is_ready(march, impulse) && may_step(day, march))
            g_ptr_array_add(stepping, march);
        if (!march->stopped && march->taken < march->stage.count)
            going->pdata[kept++] = march;
    }
    g_ptr_array_set_size(going, kept);

    if (day->world->armies->len > 1) {
        Grid *claims = grid_new(day->scratch, stepping->len);
        EACH (March, march, stepping)
            grid_add(claims, next_square(march), march);
        EACH (March, march, stepping) {
            const March *rival = rival_ahead_of(traffic, claims, march);
            if (rival)
                march_stop(march, rival->unit);
        }
    }
    EACH (March, march, stepping) {
        if (march->stopped)
            continue;
        day_move(day, march->unit, next_square(march));
        march->impulses[march->taken++] = (uint8_t)impulse;
    }
}

static int arrival_impulse(const March *march)
{
    return march && march->taken > 0 ? march->impulses[march->taken - 1] : 0;
}

/* Of two corps that have ended on one square, the one that must go back a step. */
static March *who_yields(Traffic *traffic, const Unit *one, const Unit *other)
{
    March *first = today_of(one)->march;
    March *second = today_of(other)->march;
    bool both_moved = arrival_impulse(first) > 0 && arrival_impulse(second) > 0;
    /* An enemy is here only because it followed into a square that its owner has come back to. */
    if (!both_moved || unit_is_enemy(one, other))
        return arrival_impulse(first) > arrival_impulse(second) ? first : second;
    return has_way_over(traffic, first, second, one->square) ? second : first;
}

static const Unit *other_corps_with(const Day *day, const Unit *corps)
{
    EACH_AT (const Unit, other, day->grid, corps->square)
        if (other != corps && other->kind == CORPS)
            return other;
    return nullptr;
}

/* Corps pass through friends but cannot stop on one. This ends, because no two began together. */
static void unstack(Traffic *traffic, const GPtrArray *marches)
{
    g_autoptr(GPtrArray) unsettled = g_ptr_array_copy((GPtrArray *)marches, nullptr, nullptr);
    EACH (const March, march, unsettled) {
        for (const Unit *other;
             march->unit->kind == CORPS && (other = other_corps_with(traffic->day, march->unit));) {
            March *loser = who_yields(traffic, march->unit, other);
            march_stop(loser, loser == march ? other : march->unit);
            loser->taken--;
            today_of(loser->unit)->storming = NONE;
            day_move(traffic->day, loser->unit, march_square(loser));
            g_ptr_array_add(unsettled, loser);
        }
    }
}

void march_plan_corps(Day *day, const GPtrArray *marches)
{
    g_autoptr(GHashTable) disputes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    Traffic traffic = {day, disputes};
    g_autoptr(GPtrArray) going = g_ptr_array_sized_new(marches->len);
    EACH (March, march, marches) {
        today_of(march->unit)->march = march;
        if (march->unit->kind == CORPS)
            g_ptr_array_add(going, march);
    }
    for (int impulse = 1; impulse <= settings_of(day->scenario)->day_points; impulse++)
        run_impulse(&traffic, going, impulse);
    unstack(&traffic, marches);
    EACH (March, march, marches) {
        day_move(day, march->unit, today_of(march->unit)->dawn);
        today_of(march->unit)->march = nullptr;
    }
}
