/* Pictures of a side's days so far. Each is an <svg> whose label gives its figures in words. */
#pragma once

#include "rules/core/view.h"
#include "server/render/fields.h"

enum { CHART_DAYS_MAX = 21 };

/*
 * From a side's views of successive days: {"supply": [{"name", "gauge", "chart"}] for the seat's
 * commanded units, "strength": chart, "measure", "causes": [{"name", "colour", "lost"}]}.
 */
json_t *charts_for_seat(const GPtrArray *views, SeatId seat);
