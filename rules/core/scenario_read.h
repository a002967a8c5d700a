/* Turns a scenario document into the world before day 1. docs/scenarios.md gives the format. */
#pragma once

#include "rules/core/document.h"
#include "rules/core/world.h"

/* The opening world, or NULL with every fault found added to `faults`, which frees with g_free. */
World *scenario_read(json_t *document, GPtrArray *faults);

/* The rest is shared by the files of the reader. */

/* Reads the terrain, the roads and where the towns are. False if there is no usable map. */
bool scenario_read_map(Map *map, const Node *node);

/* Reads who holds the towns, their depots, the briefings and the units. */
void scenario_read_forces(World *world, Scenario *scenario, const Node *root);

/* Each of these gives NONE, or NULL, for a field that is absent or at fault. */
Square scenario_read_place(const Map *map, const Node *node, const char *key);
TownId scenario_read_town(const Map *map, const Node *node, const char *key);
SideId scenario_read_side(const Scenario *scenario, const Node *node, const char *key);

/* Reads the required field "id" and files `owner` under it in `taken`. */
const char *scenario_read_id(const Node *node, GHashTable *taken, void *owner);
