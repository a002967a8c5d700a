/* What a club needs to set a battle out on the table. */
#pragma once

#include "rules/core/tabletop.h"

/* {"square", "place", "decided", "ground", "forces"}, as docs/api.md describes. */
json_t *battle_sheet_json(const Engagement *engagement, const World *evening);

/* An <svg> of the nine squares of such a battle, with the ring round them faded. */
char *battle_sheet_svg(const json_t *battle, const Scenario *scenario);
