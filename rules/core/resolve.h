/* One day of a campaign: the world and the orders in, the next world and its views out. */
#pragma once

#include "rules/core/orders.h"

#define RESOLVE_ERROR (resolve_error_quark())
GQuark resolve_error_quark(void);

/*
 * The next evening, with its events, from an evening or the morning after it. `orders` lists the
 * Orders of the seats that gave any, in any order. The same arguments always give the same result.
 * Fails, rather than return it, if any side's supplies do not balance.
 */
World *resolve_day(const World *world, const GPtrArray *orders, const Dice *dice, Pathfinder *paths,
                   GError **error);

/* A side's view with its forecast. Different sides' may be made on different threads. */
View *resolve_side_view(const World *world, SideId side, Pathfinder *paths);

/* The GM's, which has each side's own forecast, mistaken beliefs and all. `sides` is by SideId. */
View *resolve_gm_view(const World *world, const View *const *sides);

/* Every audience's view: the public's, the GM's, then each side's in order. */
GPtrArray *resolve_views(const World *world, Pathfinder *paths);

/* Where resolve_views puts an audience. */
static inline guint resolve_view_index(Audience audience)
{
    return (guint)(audience - AUDIENCE_PUBLIC);
}
