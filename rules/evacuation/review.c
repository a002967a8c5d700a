#include "rules/evacuation/review.h"

#include "rules/core/document.h"
#include "rules/evacuation/forces.h"

/* The points of every side's assets that can be brought to a square. */
static gint64 worth_in_reach(const World *world, Square exit_square)
{
    static const Pace by_land = {1, 1, 1, 1};
    gint64 worth = 0;
    EACH (const Army, army, world->armies)
        EACH (const Unit, unit, army->units)
            if (map_connects(&world->scenario->map, by_land, unit->square, exit_square))
                worth += evacuation_worth(world->scenario, unit);
    return worth;
}

void evacuation_review(const World *opening, const Node *root)
{
    const Scenario *scenario = opening->scenario;
    Node sides = node_field(root, "sides");
    for (SideId side = 0; side < scenario->side_count; side++) {
        int target = scenario->sides[side].traits[SIDE_TARGET];
        gint64 worth =
            target == NONE ? 0 : worth_in_reach(opening, evacuation_exit(scenario, side));
        Node item = node_item(&sides, side);
        if (worth < target)
            node_fault(&item, "target",
                       "this is out of reach: the assets that have a way to the exit are worth "
                       "%" G_GINT64_FORMAT " in all. Lower it, or add assets.",
                       worth);
    }
}
