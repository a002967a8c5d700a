/* The layout is that of PROTOCOL.sshsig in OpenSSH: a magic word, then length-prefixed strings. */
#include "server/auth/sshsig.h"

#include <sodium.h>
#include <string.h>

#define MAGIC "SSHSIG"
#define KEY_TYPE "ssh-ed25519"
#define ARMOUR_BEGIN "-----BEGIN SSH SIGNATURE-----"
#define ARMOUR_END "-----END SSH SIGNATURE-----"
#define BLANKS " \t\r\n"

enum { VERSION = 1, ARMOUR_COLUMNS = 70, BLOB_BYTES_MAX = 4096 };

/* Bytes that are read from the front. A read past the end gives nothing, and spoils the rest. */
typedef struct {
    const uint8_t *at;
    size_t size;
} Slice;

static Slice take(Slice *from, size_t size)
{
    if (!from->at || size > from->size)
        return *from = (Slice){};
    Slice taken = {from->at, size};
    *from = (Slice){from->at + size, from->size - size};
    return taken;
}

static guint32 take_number(Slice *from)
{
    guint32 number = 0;
    Slice bytes = take(from, sizeof number);
    if (bytes.at)
        memcpy(&number, bytes.at, sizeof number);
    return GUINT32_FROM_BE(number);
}

static Slice take_string(Slice *from)
{
    return take(from, take_number(from));
}

static Slice slice_of(const char *text)
{
    return (Slice){(const uint8_t *)text, strlen(text)};
}

static bool spells(Slice slice, const char *text)
{
    return slice.at && slice.size == strlen(text) && memcmp(slice.at, text, slice.size) == 0;
}

static void put_number(GByteArray *out, size_t number)
{
    guint32 big_endian = GUINT32_TO_BE((guint32)number);
    g_byte_array_append(out, (const uint8_t *)&big_endian, sizeof big_endian);
}

static void put_string(GByteArray *out, Slice string)
{
    put_number(out, string.size);
    g_byte_array_append(out, string.at, string.size);
}

/* A key or a signature, which both travel as the key type and then their bytes. */
static GByteArray *typed_blob(const uint8_t *bytes, size_t size)
{
    GByteArray *blob = g_byte_array_new();
    put_string(blob, slice_of(KEY_TYPE));
    put_string(blob, (Slice){bytes, size});
    return blob;
}

static bool read_typed_blob(Slice blob, uint8_t *bytes, size_t size)
{
    bool typed = spells(take_string(&blob), KEY_TYPE);
    Slice value = take_string(&blob);
    if (!typed || !value.at || value.size != size || blob.size > 0)
        return false;
    memcpy(bytes, value.at, size);
    return true;
}

static Slice decode_base64(const char *text, size_t length, uint8_t buffer[BLOB_BYTES_MAX])
{
    size_t size = 0;
    if (sodium_base642bin(buffer, BLOB_BYTES_MAX, text, length, BLANKS, &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL) != 0)
        return (Slice){};
    return (Slice){buffer, size};
}

SigningKey signing_key_from_seed(const uint8_t seed[32])
{
    SigningKey key;
    crypto_sign_seed_keypair(key.public_key.bytes, key.secret, seed);
    return key;
}

bool public_key_parse(const char *line, PublicKey *key, char **comment, GError **error)
{
    if (strstr(line, "PRIVATE KEY"))
        return FAIL(error, PROBLEM_INVALID,
                    "That is a private key, which should never leave your machine. Make a new one, "
                    "and send the file that ends in .pub.");
    g_autofree char *tidy = g_strstrip(g_strdup(line));
    if (strpbrk(tidy, "\r\n"))
        return FAIL(error, PROBLEM_INVALID, "Send one public key, on one line.");
    if (!g_str_has_prefix(tidy, KEY_TYPE))
        return FAIL(error, PROBLEM_INVALID,
                    "The key must start with " KEY_TYPE ". Make one with: ssh-keygen -t ed25519");
    const char *encoded = tidy + strlen(KEY_TYPE);
    encoded += strspn(encoded, BLANKS);
    size_t length = strcspn(encoded, BLANKS);
    uint8_t buffer[BLOB_BYTES_MAX];
    if (!read_typed_blob(decode_base64(encoded, length, buffer), key->bytes, sizeof key->bytes) ||
        !crypto_core_ed25519_is_valid_point(key->bytes))
        return FAIL(error, PROBLEM_INVALID, "The key is damaged. Send the whole .pub file.");
    *comment = g_strchug(g_strdup(encoded + length));
    return true;
}

char *public_key_line(const PublicKey *key)
{
    g_autoptr(GByteArray) blob = typed_blob(key->bytes, sizeof key->bytes);
    g_autofree char *encoded = g_base64_encode(blob->data, blob->len);
    return g_strconcat(KEY_TYPE " ", encoded, nullptr);
}

char *public_key_fingerprint(const PublicKey *key)
{
    g_autoptr(GByteArray) blob = typed_blob(key->bytes, sizeof key->bytes);
    uint8_t hash[crypto_hash_sha256_BYTES];
    char encoded[2 * sizeof hash];
    crypto_hash_sha256(hash, blob->data, blob->len);
    sodium_bin2base64(encoded, sizeof encoded, hash, sizeof hash,
                      sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    return g_strconcat("SHA256:", encoded, nullptr);
}

static void put_context(GByteArray *out, const char *purpose, bool sha256)
{
    put_string(out, slice_of(purpose));
    put_string(out, slice_of(""));
    put_string(out, slice_of(sha256 ? "sha256" : "sha512"));
}

/* What the key itself signs. */
static GByteArray *signed_data(const char *purpose, bool sha256, Slice message)
{
    uint8_t hash[crypto_hash_sha512_BYTES];
    (sha256 ? crypto_hash_sha256 : crypto_hash_sha512)(hash, message.at, message.size);
    GByteArray *data = g_byte_array_new();
    g_byte_array_append(data, (const uint8_t *)MAGIC, strlen(MAGIC));
    put_context(data, purpose, sha256);
    put_string(data, (Slice){hash, sha256 ? crypto_hash_sha256_BYTES : sizeof hash});
    return data;
}

char *sshsig_sign(const SigningKey *key, const char *purpose, const char *text)
{
    uint8_t signature[crypto_sign_BYTES];
    g_autoptr(GByteArray) data = signed_data(purpose, false, slice_of(text));
    crypto_sign_detached(signature, nullptr, data->data, data->len, key->secret);

    g_autoptr(GByteArray) key_blob =
        typed_blob(key->public_key.bytes, sizeof key->public_key.bytes);
    g_autoptr(GByteArray) signature_blob = typed_blob(signature, sizeof signature);
    g_autoptr(GByteArray) blob = g_byte_array_new();
    g_byte_array_append(blob, (const uint8_t *)MAGIC, strlen(MAGIC));
    put_number(blob, VERSION);
    put_string(blob, (Slice){key_blob->data, key_blob->len});
    put_context(blob, purpose, false);
    put_string(blob, (Slice){signature_blob->data, signature_blob->len});

    g_autofree char *encoded = g_base64_encode(blob->data, blob->len);
    GString *out = g_string_new(text);
    g_string_append(out, ARMOUR_BEGIN "\n");
    for (size_t at = 0, length = strlen(encoded); at < length; at += ARMOUR_COLUMNS)
        g_string_append_printf(out, "%.*s\n", ARMOUR_COLUMNS, encoded + at);
    g_string_append(out, ARMOUR_END "\n");
    return g_string_free(out, false);
}

static bool verify_blob(Slice blob, const char *purpose, Slice message, PublicKey *signer,
                        GError **error)
{
    bool known = spells(take(&blob, strlen(MAGIC)), MAGIC) && take_number(&blob) == VERSION;
    Slice key = take_string(&blob);
    Slice signed_for = take_string(&blob);
    take_string(&blob); /* reserved */
    Slice hash = take_string(&blob);
    Slice signature_blob = take_string(&blob);
    bool sha256 = spells(hash, "sha256");
    if (!known || !blob.at || blob.size > 0 || (!sha256 && !spells(hash, "sha512")))
        return FAIL(error, PROBLEM_UNAUTHENTICATED, "The signature is damaged. Sign it again.");

    uint8_t signature[crypto_sign_BYTES];
    if (!read_typed_blob(key, signer->bytes, sizeof signer->bytes) ||
        !read_typed_blob(signature_blob, signature, sizeof signature))
        return FAIL(error, PROBLEM_UNAUTHENTICATED, "The signature is not from an Ed25519 key.");
    if (!spells(signed_for, purpose))
        return FAIL(error, PROBLEM_UNAUTHENTICATED,
                    "The signature is for another namespace. Sign with -n %s.", purpose);
    g_autoptr(GByteArray) data = signed_data(purpose, sha256, message);
    if (crypto_sign_verify_detached(signature, data->data, data->len, signer->bytes) != 0)
        return FAIL(error, PROBLEM_UNAUTHENTICATED,
                    "The signature does not match: the text has changed since it was signed. Sign "
                    "it again, and send it unaltered (with curl, use --data-binary).");
    return true;
}

void signed_clear(Signed *document)
{
    g_clear_pointer(&document->message, g_bytes_unref);
    g_clear_pointer(&document->signature, g_bytes_unref);
}

static const char *find(const char *from, const char *end, const char *marker)
{
    return from < end ? memmem(from, end - from, marker, strlen(marker)) : nullptr;
}

bool sshsig_verify(GBytes *bytes, const char *purpose, Signed *document, GError **error)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const char *end = size > 0 ? text + size : text;
    const char *armour = nullptr;
    for (const char *at = text; (at = find(at, end, ARMOUR_BEGIN)); at++)
        armour = at;
    if (!armour)
        return FAIL(error, PROBLEM_UNAUTHENTICATED,
                    "There is no signature. Put after the text what this prints: "
                    "ssh-keygen -Y sign -f KEY -n %s < FILE",
                    purpose);
    const char *encoded = armour + strlen(ARMOUR_BEGIN);
    const char *footer = find(encoded, end, ARMOUR_END);
    if (!footer)
        return FAIL(error, PROBLEM_UNAUTHENTICATED, "The signature is cut short.");
    const char *armour_end = footer + strlen(ARMOUR_END);
    for (const char *at = armour_end; at < end; at++)
        if (!g_ascii_isspace(*at))
            return FAIL(error, PROBLEM_UNAUTHENTICATED,
                        "There is text after the signature, which does not cover it.");

    uint8_t buffer[BLOB_BYTES_MAX];
    Slice message = {(const uint8_t *)text, armour - text};
    if (!verify_blob(decode_base64(encoded, footer - encoded, buffer), purpose, message,
                     &document->signer, error))
        return false;
    document->message = g_bytes_new_from_bytes(bytes, 0, message.size);
    document->signature = g_bytes_new_from_bytes(bytes, message.size, armour_end - armour);
    return true;
}
