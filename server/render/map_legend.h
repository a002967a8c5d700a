/* What the marks on a report's map mean. */
#pragma once

#include "server/render/fields.h"

/* A list of {"mark": markup about the origin, "meaning": text}. */
json_t *map_legend(const json_t *report, const Scenario *scenario);
