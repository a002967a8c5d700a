/* A view as the JSON report, from which every other form is rendered. docs/api.md lists the fields.
 */
#pragma once

#include "rules/core/document.h"
#include "rules/core/orders.h"

/* `seat` is NONE for the GM, the public, and a side as a whole. */
json_t *report_json(const View *view, SeatId seat, const char *campaign);

/* Adds "warnings" and "forecast" to `report`: for one seat's own units, or with NONE for all. */
void report_add_forecast(json_t *report, const View *view, const Forecast *forecast, SeatId seat);

/* Readies a side's report for a map, with every town and "in_reach": the squares in reach of
 * supply, some more than once. */
void report_add_reach(json_t *report, const View *view);

/* What everyone knows of a side: its id, its name, and the fields that its rules declare. */
json_t *report_side(const Scenario *scenario, const Side *side);

json_t *report_line_errors(const Orders *orders);

/* The ground, in the form that a scenario gives it, with each road a single straight run. */
json_t *report_map(const Map *map);
