/* A scenario's check: its faults, and if it has none, what would spoil the game. */
#pragma once

#include "rules/core/world.h"
#include "server/base/unit_table.h"

typedef struct {
    GPtrArray *faults, *warnings; /* of text such as `units[2].square: ...` */
    World *opening;               /* nullptr if the reader refused it */
} Findings;

/* If the units came from `table`, which may be nullptr, findings about them name its rows. */
Findings findings_make(json_t *document, const UnitTable *table);
void findings_clear(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

/*
 * Each finding as {"place": "units[2].square", "path": ["units", 2, "square"], "message"}. One
 * about the whole document has an empty place and path.
 */
json_t *findings_json(const GPtrArray *list);
