/* The sums of many simulated campaigns, as JSON and as a table. */
#pragma once

#include "rules/core/simulate.h"
#include "server/render/fields.h"

json_t *tally_json(const Tally *tally, const Scenario *scenario);
char *tally_text(const json_t *sums, const Scenario *scenario);
