/* Setting plain text at TEXT_COLUMNS. */
#pragma once

#include "rules/core/standing.h"

/* Wraps `text`. Its first line starts with `lead`, and the others with as many spaces. */
void prose_wrap(GString *out, const char *lead, const char *text);
[[gnu::format(printf, 3, 4)]]
void prose_wrapf(GString *out, const char *lead, const char *format, ...);

/* Wraps "TITLE: TEXT". */
void prose_wrap_titled(GString *out, const char *title, const char *text);

/* Wraps each line of `text` by itself. */
void prose_paragraphs(GString *out, const char *text);

/* A blank line, the title, and a rule under it. */
void prose_heading(GString *out, const char *title);
void prose_rule(GString *out, char mark);

/* `text` in exactly `width` columns: cut short, or padded on the right. */
void prose_cell(GString *out, const char *text, int width);

/* Ends a line of cells, without the spaces after the last. */
void prose_end_line(GString *out);
