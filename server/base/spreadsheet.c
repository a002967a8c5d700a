#include "server/base/spreadsheet.h"

#include "rules/core/words.h"

#include <csv.h>

enum { CHUNK_BYTES = 4096 };

typedef struct {
    SpreadsheetVisitor visit;
    void *context;
    Arena *arena; /* of the row's cells */
    const char *cells[SPREADSHEET_COLUMNS_MAX];
    SpreadsheetRow row;
    int column;
    bool after_return; /* the last row ended with a CR, to which an LF may belong */
    bool too_wide, stopped;
} Reading;

/* A spreadsheet would take this for a formula, or would once the apostrophes were gone. */
static bool looks_like_formula(const char *text)
{
    char first = text[strspn(text, "' \t\r\n")];
    return first && strchr("=+-@", first);
}

static void end_cell(void *bytes, size_t size, void *context)
{
    Reading *reading = context;
    if (reading->stopped)
        return;
    const char *text = size > 0 ? words_tidy(reading->arena, bytes) : "";
    int column = reading->column++;
    if (column >= SPREADSHEET_COLUMNS_MAX) {
        reading->stopped = reading->too_wide = *text;
        return;
    }
    reading->cells[column] = text + (*text == '\'' && looks_like_formula(text));
    if (*text) {
        reading->row.count = column + 1;
        reading->row.filled++;
    }
}

static void end_row(int ending, void *context)
{
    Reading *reading = context;
    bool half_of_crlf = ending == CSV_LF && reading->after_return && reading->column == 0;
    reading->after_return = ending == CSV_CR;
    if (reading->stopped || half_of_crlf)
        return;
    if (reading->row.filled > 0) {
        reading->stopped = !reading->visit(&reading->row, reading->context);
        arena_unref(reading->arena);
        reading->arena = arena_new();
    }
    reading->row = (SpreadsheetRow){reading->row.number + 1, .cells = reading->cells};
    reading->column = 0;
}

bool spreadsheet_read(const char *text, char delimiter, SpreadsheetVisitor visit, void *context,
                      GError **error)
{
    Reading reading = {visit, context, .arena = arena_new()};
    reading.row = (SpreadsheetRow){1, .cells = reading.cells};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&parser, delimiter);
    csv_set_blk_size(&parser, CHUNK_BYTES);
    bool parsed = true;
    for (size_t size = 0; parsed && !reading.stopped && *text; text += size) {
        size = strnlen(text, CHUNK_BYTES);
        parsed = csv_parse(&parser, text, size, end_cell, end_row, &reading) == size;
    }
    parsed = parsed && csv_fini(&parser, end_cell, end_row, &reading) == 0;
    csv_free(&parser);
    arena_unref(reading.arena);

    if (reading.too_wide)
        return FAIL(error, PROBLEM_TOO_LARGE, "row %d: the limit is %d columns.",
                    reading.row.number, SPREADSHEET_COLUMNS_MAX);
    if (!parsed && !reading.stopped)
        return FAIL(error, PROBLEM_MALFORMED,
                    "row %d: a quotation mark is out of place or never closed. Put the whole cell "
                    "in quotes, and double any that are inside it.",
                    reading.row.number);
    return true;
}

void spreadsheet_append_text(GString *out, const char *text)
{
    g_autofree char *inert = g_strconcat(looks_like_formula(text) ? "'" : "", text, nullptr);
    size_t start = out->len;
    size_t size = csv_write(nullptr, 0, inert, strlen(inert));
    g_string_set_size(out, start + size);
    csv_write(out->str + start, size, inert, strlen(inert));
}
