/* When a campaign ends, and who has won it. */
#include "rules/napoleonic/phases.h"

/* The fields are in order of weight; more is better. */
typedef struct {
    int standing;
    int towns;
    gint64 men_spared;
} Score;

enum { STANDING_FAILED, STANDING_UNBEATEN, STANDING_MET, STANDING_DECISIVE };

static bool has_lost_main_depot(const Day *day, SideId side)
{
    TownId town = day->scenario->sides[side].main_depot;
    return settings_of(day->scenario)->main_depot_wins && town != NONE &&
           day->world->towns[town].side != side;
}

static bool is_out(const Day *day, SideId side)
{
    return ((Army *)day->world->armies->pdata[side])->conceded || has_lost_main_depot(day, side);
}

static bool meets(const Day *day, SideId side, const Objective *objective)
{
    int held = 0;
    for (int i = 0; i < objective->town_count; i++)
        held += day->world->towns[objective->towns[i]].side == side;
    return held >= objective->hold;
}

/* A side with objectives must meet one. A side without wins by denying them. */
static int standing_of(const Day *day, SideId id)
{
    const Side *side = &day->scenario->sides[id];
    if (is_out(day, id))
        return STANDING_FAILED - 1;
    int standing = side->objective_count > 0 ? STANDING_FAILED : STANDING_UNBEATEN;
    for (int i = 0; i < side->objective_count; i++)
        if (meets(day, id, &side->objectives[i]))
            standing =
                MAX(standing, side->objectives[i].decisive ? STANDING_DECISIVE : STANDING_MET);
    return standing;
}

static gint64 compare_scores(Score a, Score b)
{
    if (a.standing != b.standing)
        return a.standing - b.standing;
    return a.towns != b.towns ? a.towns - b.towns : a.men_spared - b.men_spared;
}

static Outcome judge(const Day *day)
{
    Score *scores = ARENA_NEW(day->scratch, Score, day->scenario->side_count);
    for (TownId town = 0; town < day->map->town_count; town++)
        if (day->world->towns[town].side != NONE)
            scores[day->world->towns[town].side].towns++;
    SideId best = 0;
    bool tied = false;
    EACH (const Army, army, day->world->armies) {
        scores[army->side].standing = standing_of(day, army->side);
        scores[army->side].men_spared = -army_losses(army);
        gint64 lead = army->side == 0 ? 1 : compare_scores(scores[army->side], scores[best]);
        if (lead > 0)
            best = army->side;
        if (lead >= 0)
            tied = lead == 0;
    }
    return (Outcome){true, tied ? NONE : best, !tied && scores[best].standing == STANDING_DECISIVE};
}

static bool one_side_is_left(const Day *day)
{
    int left = 0;
    for (SideId side = 0; side < day->scenario->side_count; side++)
        left += !is_out(day, side);
    return left <= 1 && left < day->scenario->side_count;
}

void phase_ending(Day *day)
{
    World *world = day->world;
    bool time_is_up = day->number >= day->scenario->days || notes_of(day)->reserve_empty;
    /* A forecast does not count on a victory to save its corps from starving. */
    if (world_is_imagined(world)) {
        world->outcome.over = time_is_up;
        return;
    }
    if (!time_is_up && !one_side_is_left(day))
        return;
    world->outcome = judge(day);
    EventId kind = world->outcome.decisive ? EVENT_DECISIVE_VICTORY : EVENT_VICTORY;
    if (world->outcome.winner == NONE)
        kind = EVENT_DRAW;
    day_record_for(day, world->outcome.winner, NONE, (Deed){kind, .square = NONE});
}
