/* A report's map as a PNG, for mail clients, which do not show SVG. */
#pragma once

#include "server/render/fields.h"

/* Of a large map, the part round the reader's own units. */
GBytes *map_png(const json_t *report, const Scenario *scenario, GError **error);
