#include "server/mail/screen.h"

#include <string.h>

/* An order looks like a header, so there is room for the longest sheet, and its quotation. */
enum { HEADERS_MAX = 60'000, BOUNDARIES_MAX = 2000 };

/* For the headers whose values GMime takes apart: each one's colons, and the bytes of them all. */
enum { COLONS_MAX = 200, PARSED_BYTES_MAX = 256 * 1024 };

static bool is_parsed(const char *line, const char *colon)
{
    static const char *const names[] = {
        "From",    "To",   "Cc",         "Bcc",          "Sender",     "Reply-To",
        "Subject", "Date", "Message-Id", "Content-Type", "Content-Id", "Content-Disposition",
    };
    while (colon > line && g_ascii_isspace(colon[-1]))
        colon--;
    size_t length = colon - line;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strlen(names[i]) == length && g_ascii_strncasecmp(line, names[i], length) == 0)
            return true;
    return false;
}

/* The start of the next line that does not continue this one. */
static const char *end_of_field(const char *at, const char *end)
{
    do {
        const char *newline = memchr(at, '\n', end - at);
        at = newline ? newline + 1 : end;
    } while (at < end && (*at == ' ' || *at == '\t'));
    return at;
}

static size_t count_colons(const char *at, const char *end)
{
    size_t count = 0;
    for (; at < end; at++)
        count += *at == ':';
    return count;
}

bool screen_passes(GBytes *raw)
{
    size_t size = 0;
    const char *start = g_bytes_get_data(raw, &size);
    if (size == 0)
        return false;
    size_t headers = 0;
    size_t boundaries = 0;
    size_t parsed_bytes = 0;
    for (const char *line = start, *next; line < start + size; line = next) {
        next = end_of_field(line, start + size);
        const char *colon = memchr(line, ':', next - line);
        boundaries += next - line > 2 && line[0] == '-' && line[1] == '-';
        headers += colon != nullptr;
        if (!colon || !is_parsed(line, colon))
            continue;
        parsed_bytes += next - line;
        if (count_colons(colon, next) > COLONS_MAX)
            return false;
    }
    return headers <= HEADERS_MAX && boundaries <= BOUNDARIES_MAX &&
           parsed_bytes <= PARSED_BYTES_MAX;
}
