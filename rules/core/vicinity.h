/*
 * The part of a side that one seat's sheet has to do with. Without it, each of a great side's many
 * seats would pay for a forecast of all the others.
 */
#pragma once

#include "rules/core/orders.h"

/* A side of up to so many units is always played whole. */
enum { VICINITY_SIDE_UNITS = 1000 };

/* Allies and enemies that come this near to where the seat's units go are played with them. */
enum { VICINITY_SQUARES = 12 };

/*
 * The view to forecast `orders` from: `view` itself, or one that lives in `arena`, borrows from
 * `view`, and leaves out the units that keep far from the seat's all week.
 */
const View *vicinity_view(Arena *arena, const View *view, const Orders *orders, Pathfinder *paths);
