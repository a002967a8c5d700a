#include "rules/napoleonic/tactics.h"

#include "rules/napoleonic/strategy.h"

/* The odds, in percent, at which it attacks: anyone; an enemy in its way; one when time is short.
 */
enum { ODDS_IN_THE_OPEN = 145, ODDS_FOR_A_TOWN = 100, ODDS_WHEN_DESPERATE = 70 };
enum { ODDS_A_PIP = 6, DESPERATE_DAYS = 4 };

/* An enemy has four sides, and those who stand on them have eight more squares beside them. */
enum { ATTACKERS_MAX = 12, STRIKE_STEPS = 5 };

void tactics_settle(Tactics *tactics, Task *task, VerbId verb, Square place, Square tonight)
{
    task->settled = true;
    task->verb = verb;
    task->places[0] = place;
    task->place_count = place != NONE;
    grid_add(tactics->claimed, tonight, task);
}

static bool is_enemy_town(const Intelligence *known, Square square)
{
    return intelligence_enemy_holds(known, map_ground(known->map, square)->town);
}

static bool is_in_contact(const Intelligence *known, Square square)
{
    return intelligence_contact_near(known, CORPS, square, 1, 0);
}

/* Whether another corps has claimed the square, or stands on it and may yet stay. */
static bool is_taken(const Tactics *tactics, const Task *task, Square square)
{
    const Task *occupant = grid_first(tactics->by_square, square);
    return grid_first(tactics->claimed, square) ||
           (occupant && occupant != task && !occupant->settled);
}

static bool find_stage(const Intelligence *known, const Unit *corps, Square to, Stage *stage,
                       int *days)
{
    PathQuery query = {corps->square, to, .pace = troops_pace(known->scenario, corps)};
    Path path;
    if (!path_find(known->paths, &query, known->arena, &path))
        return false;
    path_first_day(known->map, query.pace, corps->square, &path, stage);
    *days = (path.arrival + query.pace.points - 1) / query.pace.points;
    return true;
}

/* Whether an attacking corps would get there today, without meeting anything on the way. */
static bool can_reach(const Intelligence *known, const Unit *corps, Square square)
{
    Stage stage;
    int days = 0;
    if (corps->square == square)
        return true;
    if (is_in_contact(known, corps->square) || !find_stage(known, corps, square, &stage, &days) ||
        days > 1)
        return false;
    for (int i = 0; i < stage.count; i++)
        if (is_enemy_town(known, stage.squares[i]) ||
            (i < stage.count - 1 && is_in_contact(known, stage.squares[i])))
            return false;
    return true;
}

typedef struct {
    Task *tasks[ATTACKERS_MAX];
    Square posts[ATTACKERS_MAX];
    int count;
    gint64 men;
} Assault;

static bool is_listed(const Assault *assault, const Task *task, Square post)
{
    for (int i = 0; i < assault->count; i++)
        if (assault->tasks[i] == task || assault->posts[i] == post)
            return true;
    return false;
}

static bool can_attack(const Assault *assault, const Task *task)
{
    return !task->settled && task->corps->supply > 0 && !is_listed(assault, task, NONE);
}

/* Posts the corps that is on the square, or else the nearest that can get there. */
static void fill_post(const Tactics *tactics, Assault *assault, Square post)
{
    const Intelligence *known = tactics->known;
    if (!map_holds(known->map, post) || is_listed(assault, nullptr, post) ||
        grid_first(tactics->claimed, post) || intelligence_contact_near(known, CORPS, post, 0, 0))
        return;
    Task *best = nullptr;
    int best_steps = grid_first(tactics->by_square, post) ? 1 : STRIKE_STEPS;
    EACH_AROUND (Task, task, tactics->by_square, post, STRIKE_STEPS) {
        int steps = square_steps(task->corps->square, post);
        if (steps < best_steps && can_attack(assault, task) &&
            can_reach(known, task->corps, post)) {
            best = task;
            best_steps = steps;
        }
    }
    if (!best)
        return;
    assault->tasks[assault->count] = best;
    assault->posts[assault->count++] = post;
    assault->men += troops_men(known->scenario, best->corps);
}

static Assault muster_assault(const Tactics *tactics, Square enemy)
{
    Assault assault = {};
    /* Those already in contact can go nowhere else, so their posts are filled first. */
    for (int occupied = true; occupied >= 0; occupied--)
        for (Direction direction = 0; direction < DIRECTIONS; direction++)
            if (!occupied || grid_first(tactics->by_square, square_step(enemy, direction)))
                fill_post(tactics, &assault, square_step(enemy, direction));
    for (int i = 0, principals = assault.count; i < principals; i++)
        for (Direction direction = 0; direction < DIRECTIONS; direction++)
            fill_post(tactics, &assault, square_step(assault.posts[i], direction));
    return assault;
}

/* The enemy's men who would be drawn in: those beside the victim or beside an attacker. */
static gint64 opposition_to(const Intelligence *known, const Assault *assault, Square victim)
{
    gint64 men = 0;
    EACH_AROUND (const Contact, enemy, known->contacts, victim, 3) {
        bool joins = square_steps(enemy->square, victim) <= 1;
        for (int i = 0; i < assault->count; i++)
            joins |= square_steps(enemy->square, assault->posts[i]) <= 1;
        if (joins && enemy->kind == CORPS && intelligence_age(known, enemy) == 0)
            men += strategy_men_of(known, enemy);
    }
    return men;
}

static int odds_needed(const Tactics *tactics, const Assault *assault, const Contact *enemy,
                       const Dice *whim)
{
    const Intelligence *known = tactics->known;
    bool bars_the_way = false;
    for (int i = 0; i < assault->count; i++) {
        Square target = assault->tasks[i]->target;
        bars_the_way |= target != NONE && is_enemy_town(known, target) &&
                        square_steps(enemy->square, target) <= 2;
    }
    int pips = dice_roll(whim, "caretaker %s contact %d",
                         known->scenario->sides[known->army->side].id, enemy->label);
    int odds = ODDS_IN_THE_OPEN;
    if (bars_the_way)
        odds = tactics->days_left <= DESPERATE_DAYS ? ODDS_WHEN_DESPERATE : ODDS_FOR_A_TOWN;
    return odds + ODDS_A_PIP * (pips - DIE_FACES / 2);
}

void tactics_plan_attacks(Tactics *tactics, const Dice *whim)
{
    const Intelligence *known = tactics->known;
    EACH (const Contact, enemy, known->army->contacts) {
        if (enemy->kind != CORPS || intelligence_age(known, enemy) > 0)
            continue;
        Assault assault = muster_assault(tactics, enemy->square);
        if (assault.count == 0 ||
            100 * assault.men < odds_needed(tactics, &assault, enemy, whim) *
                                    opposition_to(known, &assault, enemy->square))
            continue;
        for (int i = 0; i < assault.count; i++) {
            Task *task = assault.tasks[i];
            tactics_settle(tactics, task, VERB_ATTACK, assault.posts[i], assault.posts[i]);
            /* Those in the front rank follow if the enemy gives ground. */
            if (square_steps(assault.posts[i], enemy->square) == 1 &&
                map_connects(known->map, troops_pace(known->scenario, task->corps),
                             assault.posts[i], enemy->square))
                task->places[task->place_count++] = enemy->square;
        }
    }
}

/* How far along today's stage the corps can go and stop. */
static Approach follow_stage(const Tactics *tactics, const Task *task, const Stage *stage)
{
    const Intelligence *known = tactics->known;
    Approach approach = {.tonight = task->corps->square};
    Square behind = task->corps->square;
    for (int i = 0; i < stage->count; behind = stage->squares[i++]) {
        Square square = stage->squares[i];
        bool hostile = is_enemy_town(known, square) && !is_in_contact(known, behind);
        if (hostile ? intelligence_contact_near(known, CORPS, square, 0, 0) != nullptr
                    : is_in_contact(known, square))
            break;
        /* A storming needs the square outside the gates as well. */
        if (!is_taken(tactics, task, square) && (!hostile || approach.tonight == behind))
            approach = (Approach){.tonight = square, .storms = hostile};
        if (hostile)
            break;
    }
    return approach;
}

Approach tactics_approach(const Tactics *tactics, const Task *task, Square goal)
{
    const Intelligence *known = tactics->known;
    const Unit *corps = task->corps;
    Approach best = {corps->square, .days = G_MAXINT16};
    Stage stage;
    int days = 0;
    if (find_stage(known, corps, goal, &stage, &days)) {
        best = follow_stage(tactics, task, &stage);
        best.days = days;
        if (stage.count == 0 || best.storms || best.tonight == stage.squares[stage.count - 1])
            return best;
    }

    /* The road is blocked or crowded, so it closes up on any square that is nearer. */
    Square squares[REACH_SQUARES_MAX];
    for (int i = 0, count = path_reach(known->paths, corps->square, 3, (Obstacles){}, squares);
         i < count; i++) {
        if (square_steps(squares[i], goal) >= square_steps(best.tonight, goal) ||
            !find_stage(known, corps, squares[i], &stage, &days))
            continue;
        Approach aside = follow_stage(tactics, task, &stage);
        if (aside.tonight == squares[i])
            best = (Approach){aside.tonight, best.days, aside.storms};
    }
    return best;
}
