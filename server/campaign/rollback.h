/* Opening a day again. Whatever falls is marked as superseded, and nothing is deleted. */
#pragma once

#include "server/campaign/visit.h"

/* For the GM: {"to_day", "reason"}. */
bool rollback_make(Visit *visit, json_t *request, GError **error);

/*
 * Opens `day` for orders with a new seed and deadline, and tells every seat. `reason` may be
 * nullptr. The caller has the exclusive lock, and commits.
 */
bool rollback_reopen(Visit *visit, int day, const char *reason, GError **error);
