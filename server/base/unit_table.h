/* An order of battle as a CSV file: a row a unit, and a column for each field that is used. */
#pragma once

#include "rules/core/system.h"
#include "server/base/text.h"

typedef struct {
    char *name;        /* of the file */
    json_t *units;     /* as a scenario lists them; a cell that is at fault is left out */
    GArray *rows;      /* the int number of each unit's row */
    GPtrArray *faults; /* each names the file, the row and the cause */
    GPtrArray *notes;  /* likewise, of what was passed over */
} UnitTable;

/* Finds the headings and the delimiter. Whether the units obey the rules is left to the reader. */
UnitTable *unit_table_read(GBytes *bytes, const char *name, const RuleSystem *rules);
void unit_table_free(UnitTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UnitTable, unit_table_free)

/* UTF-8 with a byte-order mark, which Excel needs. Fails on a field that has no column. */
char *unit_table_write(const json_t *units, const RuleSystem *rules, GError **error);
