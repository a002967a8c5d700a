/* A report's map in plain text: all of a small one, or the part round the reader's own units. */
#pragma once

#include "server/render/fields.h"

void sketch_append(GString *out, const json_t *report, const Scenario *scenario);
