/* The JSON report, and the answer to a sheet, as plain text for a player to read. */
#pragma once

#include "server/render/fields.h"

char *despatch_report(const json_t *report, const Scenario *scenario);

/* A receipt, or the result of a check. */
char *despatch_answer(const json_t *answer);
