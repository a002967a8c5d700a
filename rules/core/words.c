#include "rules/core/words.h"

#include <string.h>

enum { GUESS_BYTES_MAX = 48, GUESS_EDITS_MAX = 3 };

/* Moves `text` into the arena, without a space at its end. */
static char *keep(Arena *arena, GString *text)
{
    char *kept = arena_copy(arena, text->str, text->len + 1);
    g_string_free(text, true);
    return g_strchomp(kept);
}

static void append_space(GString *out)
{
    if (out->len > 0 && out->str[out->len - 1] != ' ')
        g_string_append_c(out, ' ');
}

char *words_tidy(Arena *arena, const char *text)
{
    GString *out = g_string_sized_new(strlen(text));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isgraph(*at)) {
            g_string_append_c(out, *at);
            continue;
        }
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isspace(letter) || g_unichar_iscntrl(letter))
            append_space(out);
        else if (g_unichar_type(letter) != G_UNICODE_FORMAT && letter != 0xFFFE && letter != 0xFFFF)
            g_string_append_unichar(out, letter);
    }
    return keep(arena, out);
}

static void append_folded(GString *out, gunichar letter)
{
    GUnicodeType type = g_unichar_type(letter);
    bool apostrophe = letter == '\'' || letter == '"' || letter == '.' ||
                      type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION;
    if (apostrophe || type == G_UNICODE_NON_SPACING_MARK || type == G_UNICODE_FORMAT)
        return;
    if (type == G_UNICODE_DASH_PUNCTUATION || g_unichar_isspace(letter)) {
        append_space(out);
    } else if (letter < 0x80) {
        g_string_append_c(out, g_ascii_tolower((char)letter));
    } else if (g_unichar_get_script(letter) == G_UNICODE_SCRIPT_LATIN) {
        /* Letters such as ø and ł have no accent to strip. */
        char bytes[8] = {};
        g_unichar_to_utf8(letter, bytes);
        g_autofree char *plain = g_str_to_ascii(bytes, "C");
        g_string_append(out, *plain == '?' ? bytes : plain);
    } else {
        g_string_append_unichar(out, letter);
    }
}

/* A letter at a time: normalising a whole text sorts its accents, in quadratic time. */
static void append_decomposed(GString *out, gunichar letter)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    gsize count = g_unichar_fully_decompose(letter, true, parts, G_N_ELEMENTS(parts));
    for (gsize i = 0; i < count; i++)
        append_folded(out, parts[i]);
}

const char *words_fold(Arena *arena, const char *text)
{
    g_autofree char *lower = g_str_is_ascii(text) ? nullptr : g_utf8_casefold(text, -1);
    GString *out = g_string_sized_new(strlen(text));
    for (const char *at = lower ? lower : text; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isalnum(*at))
            g_string_append_c(out, g_ascii_tolower(*at));
        else
            (lower ? append_decomposed : append_folded)(out, g_utf8_get_char(at));
    }
    return keep(arena, out);
}

/* Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
static int edits_between(const char *a, int a_length, const char *b, int b_length)
{
    int cost[GUESS_BYTES_MAX + 1][GUESS_BYTES_MAX + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

Guess guess_start(const char *typed)
{
    int allowed = MIN((int)strnlen(typed, GUESS_BYTES_MAX) / 3, GUESS_EDITS_MAX);
    return (Guess){.typed = typed, .distance = allowed + 1};
}

void guess_offer(Guess *guess, const char *key, const void *candidate)
{
    int typed_length = (int)strnlen(guess->typed, GUESS_BYTES_MAX);
    int key_length = (int)strnlen(key, GUESS_BYTES_MAX);
    if (ABS(typed_length - key_length) >= guess->distance)
        return;
    int distance = edits_between(guess->typed, typed_length, key, key_length);
    if (distance < guess->distance) {
        guess->distance = distance;
        guess->best = candidate;
    }
}

bool words_read_number(const char *text, int min, int max, int *number)
{
    gint64 value = 0;
    const char *at = text;
    for (; g_ascii_isdigit(*at) && value <= max; at++)
        value = value * 10 + *at - '0';
    if (at == text || *at || value < min || value > max)
        return false;
    *number = (int)value;
    return true;
}

void words_append_all(GString *out, const char *const *texts)
{
    size_t end = out->len;
    size_t length = end;
    for (const char *const *text = texts; *text; text++)
        length += strlen(*text);
    char *at = g_string_set_size(out, length)->str + end;
    for (const char *const *text = texts; *text; text++)
        at = stpcpy(at, *text);
}

void words_append_repeated(GString *out, char mark, int count)
{
    size_t end = out->len;
    memset(g_string_set_size(out, end + count)->str + end, mark, count);
}

void words_append_number(GString *out, gint64 number)
{
    size_t first_digit = out->len + (number < 0);
    g_string_append(out, words_digits(number).text);
    for (size_t end = out->len; end > first_digit + 3; end -= 3)
        g_string_insert_c(out, (gssize)end - 3, ',');
}

void words_append_separator(GString *out, int index, int count, const char *conjunction)
{
    if (index > 0 && index == count - 1)
        g_string_append_printf(out, " %s ", conjunction);
    else if (index > 0)
        g_string_append(out, ", ");
}

void words_append_choice(GString *out, const char *word, int index, int count)
{
    words_append_separator(out, index, count, "or");
    g_string_append(out, word);
}
