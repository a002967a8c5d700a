#include "server/auth/voucher.h"

#include "rules/core/words.h"

#include <sodium.h>

/* 80 bits, which leaves room in the 64 characters of an address. */
enum { MAC_LETTERS = 20 };

char *voucher_write(const Seed *key, Voucher voucher, const char *context)
{
    GString *text = g_string_new(nullptr);
    for (int i = 0; i < voucher.count; i++)
        g_string_append_printf(text, "%d-", voucher.numbers[i]);
    Seed mac = seed_derive(key, "%s %s", text->str, context);
    g_string_append_len(text, seed_hex(&mac).text, MAC_LETTERS);
    return g_string_free(text, false);
}

bool voucher_read(const char *text, int count, Voucher *voucher)
{
    g_auto(GStrv) parts = g_strsplit(text, "-", count + 1);
    voucher->count = count;
    for (int i = 0; i < count; i++)
        if (!parts[i] || !words_read_number(parts[i], 0, G_MAXINT, &voucher->numbers[i]))
            return false;
    return parts[count];
}

bool voucher_is_good(const Seed *key, const char *text, Voucher voucher, const char *context)
{
    g_autofree char *expected = voucher_write(key, voucher, context);
    g_autofree char *given = g_ascii_strdown(text, -1);
    return strlen(given) == strlen(expected) && sodium_memcmp(given, expected, strlen(given)) == 0;
}
