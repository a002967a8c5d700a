/* One unit's march through the impulses of one day. */
#pragma once

#include "rules/napoleonic/field.h"

typedef struct March {
    Unit *unit;
    Stage stage;                       /* where it would go if nothing were in the way */
    int taken;                         /* how much of that it has gone */
    uint8_t impulses[PACE_POINTS_MAX]; /* when it took each step */
    int made;  /* of a corps' steps, which are worked out first, those that it has made */
    int to_go; /* squares to the end of its order, as of dawn */
    bool stopped;
    const Unit *obstacle; /* what stopped it */
} March;

static inline Square march_square(const March *march)
{
    return march->taken > 0 ? march->stage.squares[march->taken - 1] : today_of(march->unit)->dawn;
}

/* Whether it has saved the points for its next step by this impulse, counting from 1. */
static inline bool march_is_ready(const March *march, int impulse)
{
    return !march->stopped && march->taken < march->stage.count &&
           march->stage.spent[march->taken] <= impulse;
}

static inline void march_stop(March *march, const Unit *obstacle)
{
    march->stopped = true;
    march->obstacle = obstacle;
}

/*
 * Works out how far each corps in `marches` gets, and when. Lesser units never hinder a corps on
 * the road, so this is settled first. The corps are left where they stood at dawn.
 */
void march_plan_corps(Day *day, const GPtrArray *marches);
