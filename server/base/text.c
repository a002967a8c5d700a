#include "server/base/text.h"

#include <gmime/gmime.h>
#include <libdeflate.h>

void text_init(void)
{
    static const char *charsets[] = {"utf-8", "windows-1252", nullptr};
    g_mime_init();
    g_mime_parser_options_set_fallback_charsets(g_mime_parser_options_get_default(), charsets);
}

char *text_decode(GBytes *bytes, const char *what, GError **error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0)
        return FAIL_NULL(error, PROBLEM_MALFORMED, "%s is empty.", what);
    if (memchr(data, '\0', size))
        return FAIL_NULL(error, PROBLEM_INVALID,
                         "%s has NUL bytes in it, as UTF-16 and word-processor files do. Save it "
                         "as plain UTF-8 text.",
                         what);
    g_autofree char *text = g_mime_utils_decode_8bit(nullptr, data, size);
    return g_utf8_make_valid(text + (g_str_has_prefix(text, byte_order_mark) ? 3 : 0), -1);
}

char *text_read_file(const char *path, GError **error)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, false, error);
    g_autoptr(GBytes) bytes = mapped ? g_mapped_file_get_bytes(mapped) : nullptr;
    if (bytes && g_bytes_get_size(bytes) == 0)
        return g_strdup("");
    return bytes ? text_decode(bytes, path, error) : nullptr;
}

/* Each costs jansson some 200 bytes, so a body of nothing but "{}," would swell seventyfold. */
static bool has_too_many_containers(GBytes *bytes)
{
    enum { ALWAYS_ALLOWED = 400'000, BYTES_FOR_EACH_MORE = 32 };
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    size_t count = 0;
    for (size_t i = 0; size > ALWAYS_ALLOWED && i < size; i++)
        count += text[i] == '{' || text[i] == '[';
    return count > ALWAYS_ALLOWED + size / BYTES_FOR_EACH_MORE;
}

json_t *text_parse_json(GBytes *bytes, const char *what, GError **error)
{
    if (has_too_many_containers(bytes))
        return FAIL_NULL(error, PROBLEM_INVALID,
                         "%s has far too many items. The limit for a scenario is 100,000 units.",
                         what);
    g_autofree char *text = text_decode(bytes, what, error);
    if (!text)
        return nullptr;
    json_error_t fault;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (json)
        return json;
    g_autofree char *cause = g_utf8_make_valid(json_error_code(&fault) == json_error_null_character
                                                   ? "text may not hold \\u0000"
                                                   : fault.text,
                                               -1);
    return FAIL_NULL(error, PROBLEM_MALFORMED, "%s is not valid JSON: line %d, column %d: %s.",
                     what, fault.line, fault.column, cause);
}

GBytes *text_gzip(GBytes *bytes)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t size = g_bytes_get_size(bytes);
    size_t room = libdeflate_gzip_compress_bound(compressor, size);
    void *packed = g_malloc(room);
    size =
        libdeflate_gzip_compress(compressor, g_bytes_get_data(bytes, nullptr), size, packed, room);
    libdeflate_free_compressor(compressor);
    return g_bytes_new_take(packed, size);
}

GBytes *text_to_bytes(char *text)
{
    return g_bytes_new_take(text, strlen(text));
}

Form form_open(json_t *json)
{
    return (Form){node_root(arena_new(), json, g_ptr_array_new_with_free_func(g_free))};
}

void form_clear(Form *form)
{
    g_ptr_array_unref(form->root.faults);
    arena_unref(form->root.arena);
}

bool form_check(const Form *form, GError **error)
{
    if (form->root.faults->len == 0)
        return true;
    g_autofree char *faults = node_faults_text(form->root.faults);
    return FAIL(error, PROBLEM_INVALID, "%s", faults);
}

bool text_is_email(const char *text)
{
    enum { EMAIL_BYTES_MAX = 254 };
    return strlen(text) <= EMAIL_BYTES_MAX &&
           g_regex_match_simple("^[A-Za-z0-9!#$&'*+/=?^_`{|}~.-]+@[A-Za-z0-9][A-Za-z0-9.-]*$", text,
                                G_REGEX_DOLLAR_ENDONLY, 0);
}

void form_read_email(const Node *node, const char *key, char **email)
{
    if (!json_object_get(node->json, key))
        return;
    g_free(*email);
    *email = g_strdup(node_name(node, key, nullptr));
    if (*email && !text_is_email(*email))
        node_fault(node, key, "\"%s\" is not one address such as name@example.org.", *email);
}

size_t text_collect(const char *data, size_t size, size_t count, void *text)
{
    g_string_append_len(text, data, (gssize)(size * count));
    return size * count;
}
