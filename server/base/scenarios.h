/* Where scenarios come from: the built-in ones, a file, or a document that someone sent. */
#pragma once

#include "rules/core/world.h"
#include "server/base/unit_table.h"

enum { SCENARIO_BYTES_MAX = 32 * 1024 * 1024 };

/* The names of the built-in scenarios, in order. */
GStrv scenarios_list(void);
json_t *scenarios_built_in(const char *name, GError **error);

typedef struct {
    json_t *document; /* with its units listed in it */
    UnitTable *table; /* the CSV file that they came from, with its faults, or nullptr */
} ScenarioFile;

/* A built-in name or a path. Only for the command line: the daemon opens no path it is sent. */
bool scenario_file_open(ScenarioFile *file, const char *name_or_path, GError **error);
void scenario_file_clear(ScenarioFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScenarioFile, scenario_file_clear)

/* The same, for the document alone. Fails if its CSV file has faults. */
json_t *scenarios_open(const char *name_or_path, GError **error);

/* The opening world, or an error that lists the document's faults, a line each. */
World *scenarios_read(json_t *document, GError **error);
