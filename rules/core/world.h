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
    GPtrArray **witnessed; /* `events` by SideId, or NULL for a world that has none */
} World;

/* A world with neutral towns and no armies. */
World *world_new(const Scenario *scenario);

/* An independent copy, without the events. */
World *world_copy(const World *world);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

static inline bool world_is_imagined(const World *world)
{
    return world->ghosts != NULL;
}

/* Adds a unit that the scenario did not list. Its id, "side/n", tells nothing of other sides. */
Unit *world_raise_unit(World *world, Army *army, int kind, Square square);
