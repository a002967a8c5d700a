#include "server/mail/signed_text.h"

#include "server/auth/armour.h"
#include "server/auth/sshsig.h"

#define SIGNATURE_BEGIN "-----BEGIN SSH SIGNATURE-----"
#define SIGNATURE_END "-----END SSH SIGNATURE-----"

/* How far above its CAMPAIGN line a sheet may start, with remarks or other header lines. */
enum { LEADING_LINES_MAX = 8 };

static bool verifies(GBytes *bytes)
{
    g_auto(Signed) document = {};
    return sshsig_verify(bytes, NAMESPACE_ORDERS, &document, nullptr);
}

static GBytes *with_line_ends(const char *start, const char *end, const char *line_end)
{
    GString *out = g_string_new(nullptr);
    for (const char *at = start; at < end; at++) {
        if (*at == '\n')
            g_string_append(out, line_end);
        else if (*at != '\r' || at[1] != '\n')
            g_string_append_c(out, *at);
    }
    return g_string_free_to_bytes(out);
}

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

/* The sheet before the first signature, tried from each likely start with either kind of line end.
 */
static GBytes *find_pasted(const char *text)
{
    const char *signature = strstr(text, SIGNATURE_BEGIN);
    if (!signature)
        return nullptr;
    const char *end = strstr(signature, SIGNATURE_END);
    end = end ? end + strlen(SIGNATURE_END) : signature + strlen(signature);
    g_autoptr(GBytes) whole = g_bytes_new(text, end - text);
    if (verifies(whole))
        return g_steal_pointer(&whole);
    const char *start = text;
    for (const char *at = text; (at = strcasestr(at, "CAMPAIGN")) && at < signature; at++)
        if (at == text || at[-1] == '\n')
            start = at;
    for (int line = 0; line <= LEADING_LINES_MAX;
         line++, start = line_start(text, MAX(start, text + 1) - 1)) {
        for (int crlf = 0; crlf < 2; crlf++) {
            g_autoptr(GBytes) reading = with_line_ends(start, end, crlf ? "\r\n" : "\n");
            if (verifies(reading))
                return g_steal_pointer(&reading);
        }
    }
    return g_steal_pointer(&whole);
}

static GBytes *find_in(const char *text)
{
    GBytes *armoured = armour_unwrap(text, strlen(text));
    return armoured ? armoured : find_pasted(text);
}

GBytes *signed_text_find(const Letter *letter, const char *fresh)
{
    g_autoptr(GBytes) found = find_in(fresh);
    if (found && verifies(found))
        return g_steal_pointer(&found);

    /* The body as it came is worth a look only if the signature was in its fresh part. */
    bool in_fresh = found;
    EACH (GBytes, part, letter->parts) {
        if (part == letter->plain_part && !in_fresh)
            continue;
        g_autofree char *text = g_strndup(g_bytes_get_data(part, nullptr), g_bytes_get_size(part));
        g_autoptr(GBytes) reading = part == letter->plain_part ? find_pasted(text) : find_in(text);
        if (reading && verifies(reading))
            return g_steal_pointer(&reading);
        if (!found)
            found = g_steal_pointer(&reading);
    }
    if (!in_fresh)
        return g_steal_pointer(&found);
    GBytes *decoded = find_pasted(letter->plain);
    return decoded ? decoded : g_steal_pointer(&found);
}
