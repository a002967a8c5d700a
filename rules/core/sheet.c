#include "rules/core/sheet.h"

#include "rules/core/words.h"

#include <string.h>

G_DEFINE_QUARK(etape - sheet - error, sheet_error)

enum { HEADER_NUMBER_MAX = 999999999 };

typedef enum { HEADER_CAMPAIGN, HEADER_SEAT, HEADER_DAY, HEADER_REVISION, HEADERS } Header;

static const struct {
    const char *word, *synonym, *example;
} headers[HEADERS] = {
    [HEADER_CAMPAIGN] = {"CAMPAIGN", NULL, "CAMPAIGN jaen"},
    [HEADER_SEAT] = {"SEAT", NULL, "SEAT french-1"},
    [HEADER_DAY] = {"DAY", "TURN", "DAY 1"},
    [HEADER_REVISION] = {"REVISION", NULL, "REVISION 1"},
};

typedef struct {
    Arena *arena;
    Sheet *sheet;
    SheetLine found[HEADERS];
    bool ended, is_reply;
} Reading;

/* What follows `word` at the start of `line`, or NULL if the line starts otherwise. */
static const char *after_word(const char *line, const char *word)
{
    size_t length = word ? strlen(word) : 0;
    if (!word || g_ascii_strncasecmp(line, word, length) != 0 || !strchr(" :", line[length]))
        return NULL;
    return line + length + strspn(line + length, " :");
}

/* The value of a header line, or NULL for any other. "Day Corps: HOLD" is an order. */
static const char *header_value(const Reading *reading, Header header, const char *line)
{
    const char *value = after_word(line, headers[header].word);
    if (!value)
        value = after_word(line, headers[header].synonym);
    if (!value || strchr(value, ':'))
        return NULL;
    bool orders_begun = reading->sheet->lines->len > 0 && reading->found[header].text;
    return orders_begun && strchr(line, ':') ? NULL : value;
}

bool sheet_is_header(const char *line)
{
    for (Header header = 0; header < HEADERS; header++) {
        const char *value = after_word(line, headers[header].word);
        value = value ? value : after_word(line, headers[header].synonym);
        if (value && *value && !strpbrk(value, " :,"))
            return true;
    }
    return false;
}

bool sheet_is_end(const char *line)
{
    return g_ascii_strcasecmp(line, "END") == 0 || g_ascii_strcasecmp(line, "END.") == 0;
}

static bool read_line(Reading *reading, SheetLine line, GError **error)
{
    for (Header header = 0; header < HEADERS && !reading->ended; header++) {
        const char *value = header_value(reading, header, line.text);
        if (!value)
            continue;
        SheetLine *found = &reading->found[header];
        if (found->text && g_ascii_strcasecmp(found->text, value) != 0) {
            g_set_error(error, SHEET_ERROR, 0, "line %d: this %s line contradicts line %d.",
                        line.number, headers[header].word, found->number);
            return false;
        }
        *found = (SheetLine){.number = line.number, .text = value};
        return true;
    }
    if (sheet_is_end(line.text)) {
        reading->ended = true;
        return true;
    }
    line.after_end = reading->ended;
    g_ptr_array_add(reading->sheet->lines, ARENA_COPY(reading->arena, &line, 1));
    return true;
}

static bool read_lines(Reading *reading, const char *text, GError **error)
{
    char *rest = arena_copy(reading->arena, text, strlen(text) + 1);
    for (int number = 1; *rest; number++) {
        char *line = rest;
        rest += strcspn(rest, "\r\n");
        rest += *rest == '\r' && rest[1] == '\n' ? 2 : *rest != '\0';
        size_t length = strcspn(line, "#\r\n");
        if (length == 0)
            continue;
        line[length] = '\0';
        SheetLine tidy = {.number = number, .text = words_tidy(reading->arena, line)};
        if (*tidy.text && !read_line(reading, tidy, error))
            return false;
    }
    return true;
}

static bool read_number(const Reading *reading, Header header, int *number, GError **error)
{
    const SheetLine *line = &reading->found[header];
    if (line->text && !words_read_number(line->text, 1, HEADER_NUMBER_MAX, number)) {
        g_set_error(error, SHEET_ERROR, 0,
                    "line %d: %s needs a whole number from 1 to %d, as in \"%s\".", line->number,
                    headers[header].word, HEADER_NUMBER_MAX, headers[header].example);
        return false;
    }
    return true;
}

static bool check_complete(const Reading *reading, GError **error)
{
    for (Header header = 0; header < HEADERS; header++) {
        const SheetLine *line = &reading->found[header];
        if (!line->text && !reading->is_reply) {
            g_set_error(error, SHEET_ERROR, 0,
                        "the sheet has no %s line. Put one such as \"%s\" above the orders.",
                        headers[header].word, headers[header].example);
            return false;
        }
        if (line->text && !*line->text) {
            g_set_error(error, SHEET_ERROR, 0, "line %d: %s needs a value, as in \"%s\".",
                        line->number, headers[header].word, headers[header].example);
            return false;
        }
    }
    if (!reading->ended)
        g_set_error_literal(error, SHEET_ERROR, 0,
                            "the sheet has no END line, so it may have been cut short. Put END "
                            "after the last order.");
    return reading->ended;
}

Sheet *sheet_read_reply(Arena *arena, const char *text, const Sheet *implied, GError **error)
{
    Sheet *sheet = implied ? ARENA_COPY(arena, implied, 1) : ARENA_NEW(arena, Sheet, 1);
    sheet->lines = arena_list(arena);
    Reading reading = {.arena = arena, .sheet = sheet, .is_reply = implied};
    if (!read_lines(&reading, text, error) || !check_complete(&reading, error) ||
        !read_number(&reading, HEADER_DAY, &sheet->day, error) ||
        !read_number(&reading, HEADER_REVISION, &sheet->revision, error))
        return NULL;
    if (reading.found[HEADER_CAMPAIGN].text)
        sheet->campaign = reading.found[HEADER_CAMPAIGN].text;
    if (reading.found[HEADER_SEAT].text)
        sheet->seat = reading.found[HEADER_SEAT].text;
    return sheet;
}

Sheet *sheet_read(Arena *arena, const char *text, GError **error)
{
    return sheet_read_reply(arena, text, NULL, error);
}

void sheet_append_header(GString *out, const Sheet *header)
{
    g_string_append_printf(out, "CAMPAIGN %s\nSEAT %s\nDAY %d\nREVISION %d\n\n", header->campaign,
                           header->seat, header->day, header->revision);
}
