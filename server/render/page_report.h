/* A JSON report as the model that the templates fill a page from. */
#pragma once

#include "server/render/fields.h"

json_t *page_report(const json_t *report, const Scenario *scenario);

/* Only its "map" and "legend". */
json_t *page_map(const json_t *report, const Scenario *scenario);
