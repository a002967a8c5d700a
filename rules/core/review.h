/* What would spoil a game that the rules allow. */
#pragma once

#include "rules/core/document.h"
#include "rules/core/world.h"

/*
 * Adds a fault for each seat that has no units. It needs only the document, so it can be listed
 * with the reader's faults.
 */
void review_seats(json_t *document, GPtrArray *faults);

/* Adds warnings, in the form of faults, about the world that was read from `document`. */
void review_world(const World *opening, json_t *document, GPtrArray *warnings);
