#include "server/record/digest.h"

#include <sodium.h>

Digest digest_bytes(GBytes *bytes)
{
    Digest digest;
    crypto_hash_sha256(digest.bytes, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
    return digest;
}

/* Makes whole numbers of reals such as 3.0, which other programs write as 3. */
// NOLINTNEXTLINE(misc-no-recursion): jansson limits how deep a document goes.
static json_t *without_reals(json_t *json)
{
    double real = json_real_value(json);
    if (json_is_real(json) && ABS(real) <= G_MAXINT && real == (int)real)
        return json_integer((int)real);
    if (!json_is_array(json) && !json_is_object(json))
        return json_incref(json);
    json_t *copy = json_is_array(json) ? json_array() : json_object();
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_append_new(copy, without_reals(json_array_get(json, i)));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        json_object_set_new_nocheck(copy, json_object_iter_key(at),
                                    without_reals(json_object_iter_value(at)));
    return copy;
}

Digest digest_json(const json_t *json)
{
    g_autoptr(json_t) plain = without_reals((json_t *)json);
    char *text = json_dumps(plain, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, text ? strlen(text) : 0);
    return digest_bytes(bytes);
}

DigestHex digest_hex(Digest digest)
{
    DigestHex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, digest.bytes, sizeof digest.bytes);
    return hex;
}

json_t *digest_string(Digest digest)
{
    return json_string_nocheck(digest_hex(digest).text);
}

bool digest_is(Digest digest, const json_t *string)
{
    return g_strcmp0(json_string_value(string), digest_hex(digest).text) == 0;
}
