/* What the order desk's script is told. templates/static/types.js describes it. */
#pragma once

#include "server/render/fields.h"

/* From a seat's report, as JSON text: whom the seat can order, with which verbs, and the towns. */
char *page_desk_data(const json_t *report, const Scenario *scenario);
