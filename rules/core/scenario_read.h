/* Turns a scenario document into the world before day 1. docs/scenarios.md gives the format. */
#pragma once

#include "rules/core/document.h"
#include "rules/core/system.h"

/* The opening world, or nullptr with every fault found added to `faults`, which frees with g_free.
 */
World *scenario_read(json_t *document, GPtrArray *faults);

/* The values of "battles", by Scenario.tabletop, then nullptr. */
extern const char *const scenario_battle_choices[];

/* The rest is shared by the files of the reader, and by rulings. */

/* Changes the settings that are given. `other` is one more field that may be there, or nullptr. */
void scenario_read_settings(Scenario *scenario, const Node *settings, const char *other);

/* The fields of a unit, then nullptr. Those that no ruling changes come first. */
enum { UNIT_FIXED_FIELDS = 2 };
const char **scenario_unit_fields(Arena *arena, const RuleSystem *rules);

/* Adds one more unit to a world that is being played. It may be nullptr after a fault. */
Unit *scenario_read_unit(World *world, const Node *node);

/* Reads the rule system's own fields of a unit of such a world. */
void scenario_read_unit_values(World *world, const Unit *unit, const Node *node, int *values);

/* Reads the terrain, the roads and where the towns are. False if there is no usable map. */
bool scenario_read_map(Map *map, const RuleSystem *rules, const Node *node);

/* Reads who holds the towns, their depots, the briefings and the units. */
void scenario_read_forces(World *world, Scenario *scenario, const Node *root);

/* Each of these gives NONE, or nullptr, for a field that is absent or at fault. */
Square scenario_read_place(const Map *map, const Node *node, const char *key);
TownId scenario_read_town(const Map *map, const Node *node, const char *key);
SideId scenario_read_side(const Scenario *scenario, const Node *node, const char *key);
SeatId scenario_read_seat(const Scenario *scenario, const Node *node, const char *key);

/* It is a fault of the field "square" if nothing can stand there. */
void scenario_require_dry(const Map *map, const Node *node, Square square);

/* Reads the required field "id" and files `owner` under it in `taken`. */
const char *scenario_read_id(const Node *node, GHashTable *taken, void *owner);

/* One field of any type but FIELD_UNIT, or NONE. */
int scenario_read_field(const Map *map, const Node *node, const Field *field);
void scenario_read_traits(const Map *map, const Node *node, const Field *fields, int count,
                          int *traits);

/* The names in `common`, then those of `fields`, then nullptr. */
const char **scenario_field_names(Arena *arena, const char *const *common, size_t common_count,
                                  const Field *fields, int count);
