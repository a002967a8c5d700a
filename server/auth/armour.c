#include "server/auth/armour.h"

#include <string.h>

enum { ARMOUR_COLUMNS = 64 };

char *armour_wrap(GBytes *signed_sheet)
{
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(signed_sheet, nullptr), g_bytes_get_size(signed_sheet));
    GString *out = g_string_new("-----BEGIN ETAPE ORDERS-----\n");
    for (size_t at = 0, length = strlen(encoded); at < length; at += ARMOUR_COLUMNS)
        g_string_append_printf(out, "%.*s\n", ARMOUR_COLUMNS, encoded + at);
    return g_string_free(g_string_append(out, "-----END ETAPE ORDERS-----\n"), false);
}

/* Clients change dashes, spaces and line ends, and add quote marks. None of those is base64. */
static bool is_significant(char letter)
{
    return g_ascii_isalnum(letter) || letter == '+' || letter == '/' || letter == '=';
}

GBytes *armour_unwrap(const char *text, size_t size)
{
    static const char begin[] = "BEGINETAPEORDERS";
    g_autoptr(GString) letters = g_string_sized_new(size);
    for (size_t i = 0; i < size; i++)
        if (is_significant(text[i]))
            g_string_append_c(letters, text[i]);
    char *start = strstr(letters->str, begin);
    if (!start)
        return nullptr;
    start += strlen(begin);
    char *end = strstr(start, "ENDETAPEORDERS");
    if (end)
        *end = '\0';
    guchar *bytes = g_base64_decode(start, &size);
    return g_bytes_new_take(bytes, size);
}
