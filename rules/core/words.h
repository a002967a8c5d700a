/* Names as people type them, and numbers as people read them. All text here is valid UTF-8. */
#pragma once

#include "rules/core/arena.h"

/* `text` on one line: what is invisible or that XML forbids dropped, and each run of blanks made
 * one space. */
char *words_tidy(Arena *arena, const char *text);

/* The key under which a name is found, whatever its case, accents, hyphens and apostrophes. */
const char *words_fold(Arena *arena, const char *text);

/* Finds the name that a misspelling most likely meant. Offer each candidate, then read `best`. */
typedef struct {
    const char *typed;
    const void *best; /* nullptr while nothing is close enough to suggest */
    int distance;
} Guess;

/* `typed` and `key` are folded. Of equally good candidates the first offered stays. */
Guess guess_start(const char *typed);
void guess_offer(Guess *guess, const char *key, const void *candidate);

/*
 * Reads digits alone as a number from `min` to `max`. GLib 2.74's own reader can fail for no reason
 * when two threads first call it together.
 */
bool words_read_number(const char *text, int min, int max, int *number);

/* Returned by value, so `words_digits(number).text` lasts to the end of the statement. */
typedef struct {
    char text[24];
} Digits;

static inline Digits words_digits(gint64 number)
{
    Digits digits = {"-"};
    char *end = digits.text + (number < 0) + 1;
    guint64 size = number < 0 ? -(guint64)number : (guint64)number;
    for (guint64 rest = size; rest >= 10; rest /= 10)
        end++;
    do
        *--end = (char)('0' + size % 10);
    while ((size /= 10) > 0);
    return digits;
}

/* Appends texts, up to the first that is nullptr. Over a large report, printf takes five times as
 * long. */
#define WORDS_APPEND(out, ...) words_append_all(out, (const char *const[]){__VA_ARGS__, nullptr})
void words_append_all(GString *out, const char *const *texts);

void words_append_repeated(GString *out, char mark, int count);

/* Appends 17000 as "17,000". */
void words_append_number(GString *out, gint64 number);

/* Appends what goes before item `index` of `count`, so that the whole reads "a, b and c". */
void words_append_separator(GString *out, int index, int count, const char *conjunction);

/* Appends item `index` of `count` so that the whole reads "a, b or c". */
void words_append_choice(GString *out, const char *word, int index, int count);
