/* The reference page of the scenario format, made from its schema. */
#pragma once

#include "server/render/fields.h"

/* The model of pages/reference.mustache: a table of fields for each object in a scenario. */
json_t *schema_page(const json_t *schema);
