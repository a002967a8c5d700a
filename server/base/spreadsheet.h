/* Rows of cells, as spreadsheets save them. What is written here never runs as a formula. */
#pragma once

#include "server/base/problem.h"

enum { SPREADSHEET_COLUMNS_MAX = 256 };

typedef struct {
    int number;         /* as a spreadsheet shows it: from 1, with the empty rows counted */
    const char **cells; /* tidied; they last until the visitor returns */
    int count;          /* up to the last that is not empty */
    int filled;
} SpreadsheetRow;

/* Returns whether to read on. */
typedef bool (*SpreadsheetVisitor)(const SpreadsheetRow *row, void *context);

/* Visits each row that is not empty. An error starts with the number of its row. */
bool spreadsheet_read(const char *text, char delimiter, SpreadsheetVisitor visit, void *context,
                      GError **error);

/* Appends `text` as a quoted cell, which spreadsheet_read gives back as it was. */
void spreadsheet_append_text(GString *out, const char *text);
