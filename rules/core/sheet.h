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

enum { SHEET_LETTERS_MAX = 20 };

/* The lines between LETTER TO seat and END LETTER. */
typedef struct {
    SheetLine head;
    const char *to, *text;
} SheetLetter;

typedef struct {
    const char *campaign, *seat;
    int day, revision;
    bool ready;                /* its day need not wait for the deadline */
    int away_from, away_until; /* the days of a declared absence, or 0 */
    GPtrArray *letters;
    GPtrArray *lines; /* all the others but END */
} Sheet;

/* Reads UTF-8 `text`. Fails only for a bad header or a missing END; the orders are judged later. */
Sheet *sheet_read(Arena *arena, const char *text, GError **error);

/* The same for a reply to a report, whose header lines default to those of `implied`. */
Sheet *sheet_read_reply(Arena *arena, const char *text, const Sheet *implied, GError **error);

/* Whether a tidied line is a header line, or END. */
bool sheet_is_header(const char *line);
bool sheet_is_end(const char *line);

/* Whether it is READY or AWAY, or opens or closes a letter. */
bool sheet_is_notice(const char *line);
bool sheet_opens_letter(const char *line);
bool sheet_closes_letter(const char *line);

/* For a line that is no order but may be meant as one of those, how to write it; or nullptr. */
const char *sheet_hint(const char *line);

/* Appends the four header lines and a blank one. */
void sheet_append_header(GString *out, const Sheet *header);

/* Appends a sheet's notices and letters, and the letters of `older`, or nullptr, to other seats. */
void sheet_append_extras(GString *out, const Sheet *sheet, const Sheet *older);
