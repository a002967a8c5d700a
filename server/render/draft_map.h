/* The map of a scenario that is still being written, drawn as the campaign will show it. */
#pragma once

#include "server/render/fields.h"

/*
 * {"map": an <svg> element, "places": the square for each place that is written some other way},
 * or nullptr if the terrain cannot be read. Whatever is at fault is left out. Between the first
 * line and the last, each is one element, so that a page need redraw only those that have changed.
 */
json_t *draft_map(json_t *document, const RuleSystem *rules);
