/* A report as a campaign map. It draws the ground, and beyond that only what is in the report. */
#pragma once

#include "server/render/fields.h"

/* An <svg> element for a page. */
char *map_svg_element(const json_t *report, const Scenario *scenario);

/* A whole SVG file of the squares in `window`, with the legend under them. */
char *map_svg_document(const json_t *report, const Scenario *scenario, Region window);
