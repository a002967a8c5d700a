#include "rules/core/advance.h"

#include "rules/core/common_events.h"
#include "rules/core/journey.h"

enum { IMPULSES = PACE_POINTS_MAX, WAY_DIE = 100, STACK_MAX = 100 };

Advance advance_open(Day *day, unsigned solid)
{
    return (Advance){day, solid, arena_list(day->scratch)};
}

static Mover *add_mover(Advance *advance, Unit *unit, Square goal)
{
    Mover *mover = ARENA_NEW(advance->day->scratch, Mover, 1);
    mover->unit = unit;
    mover->from = unit->square;
    mover->goal = goal;
    g_ptr_array_add(advance->movers, mover);
    return mover;
}

static Pace pace_of(const Day *day, const Unit *unit)
{
    return day->scenario->rules->pace(day->scenario, unit);
}

static Mover *time_steps(Mover *mover, int points)
{
    for (int step = 0; step < mover->stage.count; step++)
        mover->impulses[step] = (mover->stage.spent[step] * IMPULSES + points - 1) / points;
    return mover;
}

Mover *advance_by_order(Advance *advance, Unit *unit)
{
    Mover *mover = add_mover(advance, unit, NONE);
    journey_today(advance->day, unit, &mover->stage);
    return time_steps(mover, pace_of(advance->day, unit).points);
}

Mover *advance_towards(Advance *advance, Unit *unit, Square goal)
{
    Day *day = advance->day;
    if (unit->square == goal)
        return nullptr;
    PathQuery query = {unit->square, goal, .pace = pace_of(day, unit),
                       .effort = day_effort(day, unit)};
    Path path;
    if (!path_find(day->paths, &query, day->scratch, &path))
        return nullptr;
    Mover *mover = add_mover(advance, unit, goal);
    path_first_day(day->map, query.pace, unit->square, &path, &mover->stage);
    return time_steps(mover, query.pace.points);
}

Mover *advance_with(Advance *advance, Unit *unit, const Mover *leader)
{
    Mover *mover = add_mover(advance, unit, advance_end(leader));
    uint8_t steps[PACE_POINTS_MAX];
    for (int i = 0; i < leader->stage.count; i++)
        steps[i] = square_heading(i > 0 ? leader->stage.squares[i - 1] : leader->from,
                                  leader->stage.squares[i]);
    path_first_day(advance->day->map, pace_of(advance->day, unit), unit->square,
                   &(Path){steps, .length = leader->stage.count}, &mover->stage);
    memcpy(mover->impulses, leader->impulses, sizeof mover->impulses);
    return mover;
}

void advance_limit(Mover *mover, int steps, int points)
{
    Stage *stage = &mover->stage;
    while (stage->count > 0 && (stage->count > steps || stage->spent[stage->count - 1] > points))
        stage->count--;
}

Square advance_end(const Mover *mover)
{
    return mover->stage.count > 0 ? mover->stage.squares[mover->stage.count - 1] : mover->from;
}

static Square next_square(const Mover *mover)
{
    return mover->stage.squares[mover->taken];
}

static const Unit *solid_enemy_at(const Advance *advance, const Unit *unit, Square square)
{
    EACH_AT (const Unit, other, advance->day->grid, square)
        if (unit_is_enemy(unit, other) && SUBJECT(other->kind) & advance->solid)
            return other;
    return nullptr;
}

/* Told at once, since where an obstacle goes afterwards is no business of those it stopped. */
static void finish(Day *day, Mover *mover, const Unit *obstacle)
{
    Unit *unit = mover->unit;
    mover->stopped = true;
    if (mover->goal == NONE)
        journey_advance(day, unit, mover->from, mover->taken);
    if (mover->quiet)
        return;
    bool arrived =
        mover->goal == NONE ? unit_order(unit)->place_count == 0 : unit->square == mover->goal;
    if (mover->taken > 0)
        day_record(day, (Deed){arrived ? EVENT_ARRIVED : EVENT_MARCHED, unit,
                               .square = unit->square, .values = {mover->from}});
    if (obstacle)
        day_record(day, (Deed){EVENT_BLOCKED, unit, obstacle, .square = unit->square});
}

static int roll_for_way(const Day *day, const Unit *unit, Square square, int impulse)
{
    return dice_roll_faces(day->dice, WAY_DIE, "way %s %s %d", square_name(square).text,
                           day->scenario->sides[unit->army->side].id, impulse);
}

/* Sides roll, not units, so that friends get in together. The side listed first wins a tie. */
static void contest(Day *day, Mover *mover, const Grid *claims, int impulse)
{
    const Unit *unit = mover->unit;
    Square square = next_square(mover);
    EACH_AT (const Unit, rival, claims, square) {
        if (!unit_is_enemy(unit, rival))
            continue;
        int own = roll_for_way(day, unit, square, impulse);
        int other = roll_for_way(day, rival, square, impulse);
        if (own > other || (own == other && unit->army->side < rival->army->side))
            continue;
        finish(day, mover, nullptr);
        if (!mover->quiet)
            day_record(day, (Deed){EVENT_RIGHT_OF_WAY, rival, unit, square, {other, own}});
        return;
    }
}

static void run_impulse(const Advance *advance, const GPtrArray *due, int impulse)
{
    Day *day = advance->day;
    EACH (Mover, mover, due) {
        const Unit *obstacle =
            mover->stopped ? nullptr : solid_enemy_at(advance, mover->unit, next_square(mover));
        if (obstacle)
            finish(day, mover, obstacle);
    }
    /* Ghosts stand still, so a forecast has nobody to race. */
    if (!world_is_imagined(day->world)) {
        Grid *claims = grid_new(day->scratch, due->len);
        EACH (Mover, mover, due)
            if (!mover->stopped)
                grid_add(claims, next_square(mover), mover->unit);
        EACH (Mover, mover, due)
            if (!mover->stopped)
                contest(day, mover, claims, impulse);
    }
    EACH (Mover, mover, due) {
        if (mover->stopped)
            continue;
        day_move(day, mover->unit, next_square(mover));
        mover->taken++;
    }
}

void advance_run(const Advance *advance)
{
    Day *day = advance->day;
    GPtrArray *due[IMPULSES + 1] = {};
    EACH (Mover, mover, advance->movers) {
        for (int step = 0; step < mover->stage.count; step++) {
            GPtrArray **list = &due[mover->impulses[step]];
            *list = *list ? *list : arena_list(day->scratch);
            g_ptr_array_add(*list, mover);
        }
    }
    for (int impulse = 1; impulse <= IMPULSES; impulse++)
        if (due[impulse])
            run_impulse(advance, due[impulse], impulse);
    EACH (Mover, mover, advance->movers)
        if (!mover->stopped)
            finish(day, mover, nullptr);
}

typedef struct {
    TownId town;
    int impulse;
    const Unit *unit;
} Claim;

static void note_claim(const Day *day, GArray *claims, const Unit *unit, Square square, int impulse)
{
    Claim claim = {map_ground(day->map, square)->town, impulse, unit};
    if (claim.town != NONE)
        g_array_append_val(claims, claim);
}

static int compare_claims(const void *a, const void *b)
{
    const Claim *one = a;
    const Claim *other = b;
    return one->town != other->town ? one->town - other->town : other->impulse - one->impulse;
}

void advance_take_towns(const Advance *advance, unsigned takers)
{
    Day *day = advance->day;
    g_autoptr(GArray) claims = g_array_new(false, false, sizeof(Claim));
    EACH (const Mover, mover, advance->movers)
        for (int step = 0; step < mover->taken && SUBJECT(mover->unit->kind) & takers; step++)
            note_claim(day, claims, mover->unit, mover->stage.squares[step], mover->impulses[step]);
    EACH (const Unit, unit, day->units)
        if (SUBJECT(unit->kind) & takers)
            note_claim(day, claims, unit, unit->square, IMPULSES + 1);
    g_array_sort(claims, compare_claims);

    for (guint i = 0; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        bool latest = i == 0 || claim[-1].town != claim->town;
        if (latest && !solid_enemy_at(advance, claim->unit, day->map->towns[claim->town].square))
            day_take_town(day, claim->town, claim->unit->army->side);
    }
}

void advance_check_place(const Day *day, const Unit *unit, unsigned solid, const Node *node,
                         const char *key)
{
    int count = 0;
    EACH_AT (const Unit, other, day->grid, unit->square) {
        bool clash = unit_is_enemy(unit, other) && SUBJECT(unit->kind) & solid &&
                     SUBJECT(other->kind) & solid;
        if (clash || count++ == STACK_MAX) {
            node_fault(node, key, "%s cannot stand on %s: %s", unit->id,
                       square_name(unit->square).text,
                       clash ? "an enemy is there." : "the limit is 100 units a square.");
            return;
        }
    }
}
