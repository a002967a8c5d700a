/* An answer of the API, set out for a person to read. */
#pragma once

#include "rules/core/document.h"

/* A "name: value" line for each field that has a value, with what is inside it indented. */
char *outline_json(json_t *object);
