/* The larger parts of a JSON report, for report.c. */
#pragma once

#include "rules/core/view.h"
#include "server/render/scribe.h"

/* Its units, contacts, depots and armies. */
void report_set_forces(Item report, const View *view);

void report_set_events(Item report, const View *view);

/* Its warnings and tracks: for one seat's own units, or with NONE for all. */
void report_set_forecast(Item report, const View *view, const Forecast *forecast, SeatId seat);
