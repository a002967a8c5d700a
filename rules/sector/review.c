#include "rules/sector/review.h"

#include "rules/core/document.h"
#include "rules/sector/forces.h"

void sector_review(const World *opening, const Node *root)
{
    static const Pace by_road = {.points = 1, .road = 1};
    const Scenario *scenario = opening->scenario;
    const Map *map = &scenario->map;
    Node ground = node_field(root, "map");
    Node towns = node_field(&ground, "towns");
    for (const Town *town = map->towns; town < map->towns + map->town_count; town++) {
        SideId side = opening->towns[town->id].side;
        if (side == NONE || !given_or(town->traits[TOWN_CITY], true))
            continue;
        Node item = node_item(&towns, town->id);
        TownId capital = capital_of(scenario, side);
        if (capital == NONE)
            node_fault(&item, nullptr,
                       "%s supplies nothing, because %s has no capital. Give it one.", town->name,
                       scenario->sides[side].name);
        else if (!map_connects(map, by_road, town->square, map->towns[capital].square))
            node_fault(
                &item, nullptr,
                "%s supplies nothing, because no road joins it to the capital, %s. Draw one.",
                town->name, map->towns[capital].name);
    }
}
