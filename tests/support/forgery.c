#include "tests/support/forgery.h"

#include "server/auth/sshsig.h"
#include "server/record/statement.h"
#include "server/render/fields.h"

static json_t *digests_of(const json_t *record, const char *list)
{
    json_t *digests = json_array();
    EACH_ITEM (item, record, list)
        json_array_append_new(digests, digest_string(digest_json(item)));
    return digests;
}

static void cover(json_t *statement, const json_t *record, const json_t *archive)
{
    json_object_set_new(statement, "sheets", digests_of(record, "sheets"));
    json_object_set_new(statement, "entries", digests_of(record, "entries"));
    const json_t *parts[] = {json_object_get(archive, "scenario"),
                             json_object_get(record, "rolls")};
    const char *const names[] = {"scenario", "rolls"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] && json_object_get(statement, names[i]))
            json_object_set_new(statement, names[i], digest_string(digest_json(parts[i])));
    if (!field_text(record, "world"))
        return;
    gsize size = 0;
    guchar *decoded = g_base64_decode(field_text(record, "world"), &size);
    g_autoptr(GBytes) world = g_bytes_new_take(decoded, size);
    json_object_set_new(statement, "world", digest_string(digest_bytes(world)));
}

void forgery_sign_again(json_t *archive, int rules_version)
{
    SigningKey key = signing_key_from_seed((uint8_t[32]){});
    g_autoptr(json_t) previous = json_null();
    EACH_ITEM (record, archive, "records") {
        g_autoptr(json_t) statement =
            json_loads(field_text(record, "signed"), JSON_DISABLE_EOF_CHECK, nullptr);
        if (!json_is_object(statement))
            continue;
        json_object_set_new(statement, "previous", previous);
        cover(statement, record, archive);
        if (rules_version)
            json_object_set_new(json_object_get(statement, "rules"), "version",
                                json_integer(rules_version));
        g_autofree char *text = json_dumps(statement, 0);
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
        g_autofree char *signed_text = sshsig_sign(&key, NAMESPACE_RECORD, text);
        json_object_set_new(record, "signed", json_string(signed_text));
        previous = digest_string(digest_bytes(bytes));
    }
}
