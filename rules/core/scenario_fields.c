/* Reads the fields that a rule system declares. */
#include "rules/core/scenario_read.h"

int scenario_read_field(const Map *map, const Node *node, const Field *field)
{
    switch (field->type) {
    case FIELD_NUMBER:
        return node_number(node, field->name, field->min, field->max, NONE);
    case FIELD_SWITCH:
        return node_has(node, field->name) ? node_switch(node, field->name, false) : NONE;
    case FIELD_PLACE:
        return scenario_read_place(map, node, field->name);
    case FIELD_TOWN:
        return scenario_read_town(map, node, field->name);
    case FIELD_CHOICE:
        return node_choice(node, field->name, field->choices, NONE);
    case FIELD_UNIT:
        break;
    }
    g_assert_not_reached();
}

void scenario_read_traits(const Map *map, const Node *node, const Field *fields, int count,
                          int *traits)
{
    g_assert(count <= TRAITS_MAX);
    for (int i = 0; i < count; i++)
        traits[i] = scenario_read_field(map, node, &fields[i]);
}

const char **scenario_field_names(Arena *arena, const char *const *common, size_t common_count,
                                  const Field *fields, int count)
{
    const char **names = ARENA_NEW(arena, const char *, common_count + count + 1);
    memcpy(names, common, sizeof *common * common_count);
    for (int i = 0; i < count; i++)
        names[common_count + i] = fields[i].name;
    return names;
}
