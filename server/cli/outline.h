/* An answer of the API, set out for a person to read. */
#pragma once

#include "rules/core/document.h"

/* A "name: value" line for each field that has a value, with what is inside it indented. */
char *outline_json(json_t *object);

/* Of a campaign, only the lines that say where it has got to. */
char *outline_progress(json_t *campaign);

/* A ruling as its readers are told it, under its number; and a list of them. */
char *outline_ruling(json_t *ruling);
char *outline_rulings(json_t *list);
