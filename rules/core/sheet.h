/* The frame of an order sheet: its header, its numbered lines and its END. */
#pragma once

#include "rules/core/arena.h"

enum { SHEET_BYTES_MAX = 256 * 1024 };

#define SHEET_ERROR (sheet_error_quark())
GQuark sheet_error_quark(void);

typedef struct {
    int number;
    const char *text; /* tidied, without its comment, and never empty */
    bool after_end;
} SheetLine;

typedef struct {
    const char *campaign, *seat;
    int day, revision;
    GPtrArray *lines; /* all that are neither header nor END */
} Sheet;

/* Reads UTF-8 `text`. Fails only for a bad header or a missing END; the orders are judged later. */
Sheet *sheet_read(Arena *arena, const char *text, GError **error);

/* The same for a reply to a report, whose header lines default to those of `implied`. */
Sheet *sheet_read_reply(Arena *arena, const char *text, const Sheet *implied, GError **error);

/* Whether a tidied line is a header line, or END. */
bool sheet_is_header(const char *line);
bool sheet_is_end(const char *line);

/* Appends the four header lines and a blank one. */
void sheet_append_header(GString *out, const Sheet *header);
