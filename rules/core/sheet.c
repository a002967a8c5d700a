#include "rules/core/sheet.h"

#include "rules/core/scenario.h"
#include "rules/core/words.h"

#include <string.h>

G_DEFINE_QUARK(etape - sheet - error, sheet_error)

enum { HEADER_NUMBER_MAX = 999'999'999 };

typedef enum { HEADER_CAMPAIGN, HEADER_SEAT, HEADER_DAY, HEADER_REVISION, HEADERS } Header;

static const struct {
    const char *word, *synonym, *example;
} headers[HEADERS] = {
    [HEADER_CAMPAIGN] = {"CAMPAIGN", nullptr, "CAMPAIGN jaen"},
    [HEADER_SEAT] = {"SEAT", nullptr, "SEAT french-1"},
    [HEADER_DAY] = {"DAY", "TURN", "DAY 1"},
    [HEADER_REVISION] = {"REVISION", nullptr, "REVISION 1"},
};

typedef struct {
    Arena *arena;
    Sheet *sheet;
    SheetLine found[HEADERS];
    bool ended, is_reply;
} Reading;

/* What follows `word` at the start of `line`, or nullptr if the line starts otherwise. */
static const char *after_word(const char *line, const char *word)
{
    size_t length = word ? strlen(word) : 0;
    if (!word || g_ascii_strncasecmp(line, word, length) != 0 || !strchr(" :", line[length]))
        return nullptr;
    return line + length + strspn(line + length, " :");
}

/* The value of a header line, or nullptr for any other. "Day Corps: HOLD" is an order. */
static const char *header_value(const Reading *reading, Header header, const char *line)
{
    const char *value = after_word(line, headers[header].word);
    if (!value)
        value = after_word(line, headers[header].synonym);
    if (!value || strchr(value, ':'))
        return nullptr;
    bool orders_begun = reading->sheet->lines->len > 0 && reading->found[header].text;
    return orders_begun && strchr(line, ':') ? nullptr : value;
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

static bool is_words(const char *line, const char *words)
{
    size_t length = strlen(words);
    return g_ascii_strncasecmp(line, words, length) == 0 &&
           (!line[length] || (strchr(".!", line[length]) && !line[length + 1]));
}

/* "AWAY 5", "AWAY 5-9" or "AWAY 5 TO 9". */
static bool read_absence(const char *line, int *from, int *until)
{
    const char *days = after_word(line, "AWAY");
    if (!days)
        return false;
    g_auto(GStrv) ends = g_regex_split_simple(" ?(?:-|–|to) ?", days, G_REGEX_CASELESS, 0);
    guint count = g_strv_length(ends);
    int first = 0;
    if (count < 1 || count > 2 || !words_read_number(ends[0], 1, DAYS_MAX, &first) ||
        !words_read_number(ends[count - 1], first, DAYS_MAX, until))
        return false;
    *from = first;
    return true;
}

/* Whom "LETTER TO seat" or "LETTER seat" is for, with any colon after it; or nullptr. */
static const char *addressee(const char *line)
{
    const char *rest = after_word(line, "LETTER");
    const char *to = rest ? after_word(rest, "TO") : nullptr;
    if (!to)
        to = rest && !strpbrk(rest, " .,") ? rest : nullptr;
    const char *colon = strchr(line, ':');
    return to && *to && (!colon || !colon[1]) ? to : nullptr;
}

bool sheet_is_notice(const char *line)
{
    int day = 0;
    return is_words(line, "READY") || read_absence(line, &day, &day);
}

bool sheet_opens_letter(const char *line)
{
    return addressee(line);
}

bool sheet_closes_letter(const char *line)
{
    return is_words(line, "END LETTER");
}

const char *sheet_hint(const char *line)
{
    if (after_word(line, "LETTER") || sheet_closes_letter(line))
        return "write LETTER TO and the seat on a line of their own, then the letter, and then END "
               "LETTER.";
    if (after_word(line, "AWAY"))
        return "give the first and last day that you will miss, as in \"AWAY 5-9\".";
    return nullptr;
}

/* Ends the line at `*rest`, moves on to the next, and returns the line. */
static char *take_line(char **rest)
{
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    return line;
}

/* Reads the letter that `head` opens, and returns its lines: 0 if nothing closes it. */
static guint read_letter(const Reading *reading, SheetLine head, const GPtrArray *lines)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint index = head.number; index < lines->len; index++) {
        const char *line = words_tidy(reading->arena, lines->pdata[index]);
        if (sheet_opens_letter(line))
            break;
        if (!sheet_closes_letter(line)) {
            g_string_append_printf(text, "%s\n", line);
            continue;
        }
        const char *to = addressee(head.text);
        SheetLetter letter = {head, arena_printf(reading->arena, "%.*s", (int)strcspn(to, ":"), to),
                              arena_text(reading->arena, g_strstrip(text->str))};
        g_ptr_array_add(reading->sheet->letters, ARENA_COPY(reading->arena, &letter, 1));
        return index + 1 - head.number;
    }
    return 0;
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
    Sheet *sheet = reading->sheet;
    if (!reading->ended && sheet_is_notice(line.text)) {
        sheet->ready |= !read_absence(line.text, &sheet->away_from, &sheet->away_until);
        return true;
    }
    line.after_end = reading->ended;
    g_ptr_array_add(reading->sheet->lines, ARENA_COPY(reading->arena, &line, 1));
    return true;
}

static bool read_lines(Reading *reading, const char *text, GError **error)
{
    char *rest = arena_copy(reading->arena, text, strlen(text) + 1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    while (*rest)
        g_ptr_array_add(lines, take_line(&rest));
    for (guint index = 0; index < lines->len; index++) {
        char *line = lines->pdata[index];
        line[strcspn(line, "#")] = '\0';
        if (!*line)
            continue;
        SheetLine tidy = {.number = (int)index + 1, .text = words_tidy(reading->arena, line)};
        guint letter = !reading->ended && sheet_opens_letter(tidy.text)
                           ? read_letter(reading, tidy, lines)
                           : 0;
        index += letter;
        if (!letter && *tidy.text && !read_line(reading, tidy, error))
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
    sheet->letters = arena_list(arena);
    Reading reading = {.arena = arena, .sheet = sheet, .is_reply = implied};
    if (!read_lines(&reading, text, error) || !check_complete(&reading, error) ||
        !read_number(&reading, HEADER_DAY, &sheet->day, error) ||
        !read_number(&reading, HEADER_REVISION, &sheet->revision, error))
        return nullptr;
    if (reading.found[HEADER_CAMPAIGN].text)
        sheet->campaign = reading.found[HEADER_CAMPAIGN].text;
    if (reading.found[HEADER_SEAT].text)
        sheet->seat = reading.found[HEADER_SEAT].text;
    return sheet;
}

Sheet *sheet_read(Arena *arena, const char *text, GError **error)
{
    return sheet_read_reply(arena, text, nullptr, error);
}

void sheet_append_header(GString *out, const Sheet *header)
{
    g_string_append_printf(out, "CAMPAIGN %s\nSEAT %s\nDAY %d\nREVISION %d\n\n", header->campaign,
                           header->seat, header->day, header->revision);
}

static void append_letter(GString *out, const SheetLetter *letter)
{
    g_string_append_printf(out, "LETTER TO %s\n%s\nEND LETTER\n", letter->to, letter->text);
}

void sheet_append_extras(GString *out, const Sheet *sheet, const Sheet *older)
{
    g_autoptr(Arena) scratch = arena_new();
    GHashTable *written_to = arena_table(scratch);
    EACH (const SheetLetter, letter, sheet->letters) {
        append_letter(out, letter);
        g_hash_table_add(written_to, (char *)words_fold(scratch, letter->to));
    }
    if (older)
        EACH (const SheetLetter, letter, older->letters)
            if (!g_hash_table_contains(written_to, words_fold(scratch, letter->to)))
                append_letter(out, letter);
    if (sheet->away_from)
        g_string_append_printf(out, "AWAY %d-%d\n", sheet->away_from, sheet->away_until);
    if (sheet->ready)
        g_string_append(out, "READY\n");
}
