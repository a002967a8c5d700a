/* The whole truth of a campaign on one evening. Only the resolver and view_new read it. */
#pragma once

#include "rules/core/event.h"

/* Who holds a town is public. */
typedef struct {
    SideId side;
    bool plundered; /* it has given up the stores that a town yields once */
} TownState;

typedef struct {
    bool over;
    SideId winner; /* NONE for a draw */
    bool decisive;
} Outcome;

typedef struct {
    Arena *arena;
    const Scenario *scenario;
    int day; /* the last that was resolved */
    TownState *towns;
    Outcome outcome;
    GPtrArray *armies;     /* by SideId; an imagined world has only its own side's */
    GPtrArray *ghosts;     /* in an imagined world, the enemy Units that are believed to be there */
    GPtrArray *events;     /* the private events of `day` */
    GPtrArray *news;       /* and the public ones */
    GPtrArray **witnessed; /* `events` by SideId, or nullptr for a world that has none */
    /* For a day that a GM may have a hand in; see ruling.h and tabletop.h. Neither is stored. */
    GPtrArray *verdicts;    /* set in its morning, and nullptr in any evening */
    GPtrArray *engagements; /* set in its evening */
} World;

/* A world with neutral towns and no armies. */
World *world_new(const Scenario *scenario);

/* An independent copy, without the events. */
World *world_copy(const World *world);

/* Threads may share one that is no longer changed. world_free lets go of one reference. */
World *world_ref(World *world);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

static inline bool world_is_imagined(const World *world)
{
    return world->ghosts != nullptr;
}

static inline bool world_is_morning(const World *world)
{
    return world->verdicts != nullptr;
}

/* Starts each army's supply account for a new day. */
void world_open_books(World *world);

/* Fills `witnessed` from `events`. */
void world_hand_out_events(World *world);

/* By SeatId, whether a unit that the seat commands is still on its way through a plan. */
bool *world_list_busy_seats(Arena *arena, const World *world);

/* Adds a unit that the scenario did not list. Its id, "side/n", tells nothing of other sides. */
Unit *world_raise_unit(World *world, Army *army, int kind, Square square);
