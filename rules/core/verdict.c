#include "rules/core/verdict.h"

#include "rules/core/common_events.h"

/* The fields are in order of weight; more is better. */
typedef struct {
    int standing;
    gint64 points;
    gint64 spared;
} Score;

static bool meets(const Day *day, SideId side, const Objective *objective)
{
    int held = 0;
    for (int i = 0; i < objective->town_count; i++)
        held += day->world->towns[objective->towns[i]].side == side;
    return held >= objective->hold;
}

/* A side with objectives must meet one. A side without wins by denying them. */
static Standing standing_of(const Day *day, const Judge *judge, SideId id)
{
    const Side *side = &day->scenario->sides[id];
    if (((const Army *)day->world->armies->pdata[id])->conceded)
        return STANDING_BEATEN;
    Standing standing = side->objective_count > 0 ? STANDING_FAILED : STANDING_UNBEATEN;
    for (int i = 0; i < side->objective_count; i++)
        if (meets(day, id, &side->objectives[i]))
            standing =
                MAX(standing, side->objectives[i].decisive ? STANDING_DECISIVE : STANDING_MET);
    return judge->standing ? judge->standing(day, id, standing) : standing;
}

static gint64 compare_scores(Score a, Score b)
{
    if (a.standing != b.standing)
        return a.standing - b.standing;
    return a.points != b.points ? a.points - b.points : a.spared - b.spared;
}

static Outcome rank_sides(const Day *day, const Judge *judge)
{
    Score *scores = ARENA_NEW(day->scratch, Score, day->scenario->side_count);
    for (TownId town = 0; town < day->map->town_count; town++)
        if (day->world->towns[town].side != NONE)
            scores[day->world->towns[town].side].points++;
    SideId best = 0;
    bool tied = false;
    EACH (const Army, army, day->world->armies) {
        Score *score = &scores[army->side];
        score->standing = standing_of(day, judge, army->side);
        score->points = judge->points ? judge->points(day, army->side) : score->points;
        score->spared = -army_losses(army);
        gint64 lead = army->side == 0 ? 1 : compare_scores(*score, scores[best]);
        if (lead > 0)
            best = army->side;
        if (lead >= 0)
            tied = lead == 0;
    }
    return (Outcome){true, tied ? NONE : best, !tied && scores[best].standing == STANDING_DECISIVE};
}

static bool one_side_is_left(const Day *day, const Judge *judge)
{
    int left = 0;
    for (SideId side = 0; side < day->scenario->side_count; side++)
        left += standing_of(day, judge, side) != STANDING_BEATEN;
    return left <= 1 && left < day->scenario->side_count;
}

void verdict_check(Day *day, const Judge *judge, bool sooner)
{
    World *world = day->world;
    bool time_is_up = sooner || day->number >= day->scenario->days;
    /* A forecast does not count on a victory to save anyone from trouble. */
    if (world_is_imagined(world)) {
        world->outcome.over = time_is_up;
        return;
    }
    if (!time_is_up && !one_side_is_left(day, judge))
        return;
    world->outcome = rank_sides(day, judge);
    int kind = world->outcome.decisive ? EVENT_DECISIVE_VICTORY : EVENT_VICTORY;
    if (world->outcome.winner == NONE)
        kind = EVENT_DRAW;
    day_record_for(day, world->outcome.winner, NONE, (Deed){kind, .square = NONE});
}
