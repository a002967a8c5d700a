#include "server/render/prose.h"

#include "rules/core/words.h"

static int letter_width(const char *at)
{
    if ((guchar)*at < 0x80)
        return 1;
    return g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
}

/* The end of as much of `text` as fits in `width` columns. */
static const char *fit(const char *text, int width, int *used)
{
    int columns = 0;
    while (columns < width && (signed char)text[columns] > 0)
        columns++;
    for (text += columns; *text && columns + letter_width(text) <= width;
         text = g_utf8_next_char(text))
        columns += letter_width(text);
    *used = columns;
    return text;
}

void prose_end_line(GString *out)
{
    size_t end = out->len;
    while (end > 0 && out->str[end - 1] == ' ')
        end--;
    g_string_set_size(out, end + 1)->str[end] = '\n';
}

void prose_wrap(GString *out, const char *lead, const char *text)
{
    int indent = 0;
    int used = 0;
    fit(lead, TEXT_COLUMNS / 2, &indent);
    g_string_append(out, lead);
    for (;;) {
        const char *end = fit(text, TEXT_COLUMNS - indent, &used);
        const char *space = *end ? memrchr(text, ' ', end - text + 1) : nullptr;
        if (space && space > text)
            end = space;
        g_string_append_len(out, text, end - text);
        prose_end_line(out);
        text = end + strspn(end, " ");
        if (!*text)
            return;
        words_append_repeated(out, ' ', indent);
    }
}

void prose_wrapf(GString *out, const char *lead, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    prose_wrap(out, lead, text);
}

void prose_wrap_titled(GString *out, const char *title, const char *text)
{
    g_autofree char *whole = g_strconcat(title, ": ", text, nullptr);
    prose_wrap(out, "", whole);
}

void prose_paragraphs(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        /* A scenario's text must not be able to drive a reader's terminal. */
        for (char *at = *line; *at; at++)
            if (g_ascii_iscntrl(*at))
                *at = ' ';
        prose_wrap(out, "", *line);
    }
}

void prose_rule(GString *out, char mark)
{
    words_append_repeated(out, mark, TEXT_COLUMNS);
    g_string_append_c(out, '\n');
}

void prose_heading(GString *out, const char *title)
{
    g_string_append_printf(out, "\n%s\n", title);
    prose_rule(out, '-');
}

void prose_cell(GString *out, const char *text, int width)
{
    int used = 0;
    const char *end = fit(text, width, &used);
    g_string_append_len(out, text, end - text);
    words_append_repeated(out, ' ', width - used);
}
