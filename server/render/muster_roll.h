/* The tables of a text report. Each appends nothing when the report has nothing for it. */
#pragma once

#include "server/render/fields.h"

void muster_roll_append_enemy(GString *out, const json_t *report, const Scenario *scenario);
void muster_roll_append_units(GString *out, const json_t *report, const Scenario *scenario);
void muster_roll_append_depots(GString *out, const json_t *report, const Scenario *scenario);
void muster_roll_append_towns(GString *out, const json_t *report, const Scenario *scenario);
