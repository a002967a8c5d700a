/* Where scenarios come from: the built-in ones, a file, or a document that someone sent. */
#pragma once

#include "rules/core/world.h"
#include "server/base/text.h"

enum { SCENARIO_BYTES_MAX = 32 * 1024 * 1024 };

json_t *scenarios_built_in(const char *name, GError **error);

/* A built-in name or else a path. Only for the command line: the daemon opens no path it is sent.
 */
json_t *scenarios_open(const char *name_or_path, GError **error);

/* The opening world, or an error that lists the document's faults, a line each. */
World *scenarios_read(json_t *document, GError **error);
