/* YAJL does the writing, in two fifths of the time that jansson takes over a report. */
#include "server/base/json_out.h"

#include "rules/core/words.h"

#include <yajl/yajl_gen.h>

// NOLINTBEGIN(misc-no-recursion): YAJL_MAX_DEPTH limits how deep it goes.
static void write_value(yajl_gen writer, json_t *json, int depth);

static void write_object(yajl_gen writer, json_t *object, int depth)
{
    yajl_gen_map_open(writer);
    for (void *member = json_object_iter(object); member;
         member = json_object_iter_next(object, member)) {
        yajl_gen_string(writer, (const guchar *)json_object_iter_key(member),
                        json_object_iter_key_len(member));
        write_value(writer, json_object_iter_value(member), depth + 1);
    }
    yajl_gen_map_close(writer);
}

static void write_array(yajl_gen writer, json_t *array, int depth)
{
    yajl_gen_array_open(writer);
    for (size_t i = 0, count = json_array_size(array); i < count; i++)
        write_value(writer, json_array_get(array, i), depth + 1);
    yajl_gen_array_close(writer);
}

/* YAJL takes a number's text on trust, so any value that is already written can go this way. */
static void write_verbatim(yajl_gen writer, const char *text)
{
    yajl_gen_number(writer, text, strlen(text));
}

static void write_value(yajl_gen writer, json_t *json, int depth)
{
    if (json_is_string(json)) {
        yajl_gen_string(writer, (const guchar *)json_string_value(json), json_string_length(json));
    } else if (json_is_integer(json)) {
        write_verbatim(writer, words_digits(json_integer_value(json)).text);
    } else if (json_is_real(json) || depth == YAJL_MAX_DEPTH - 1) {
        /* YAJL would spell a fraction differently, and cannot nest as deep as a user's file may. */
        g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
        write_verbatim(writer, text);
    } else if (json_is_object(json)) {
        write_object(writer, json, depth);
    } else if (json_is_array(json)) {
        write_array(writer, json, depth);
    } else if (json_is_boolean(json)) {
        yajl_gen_bool(writer, json_is_true(json));
    } else {
        yajl_gen_null(writer);
    }
}
// NOLINTEND(misc-no-recursion)

GBytes *json_out_bytes(const json_t *json)
{
    yajl_gen writer = yajl_gen_alloc(nullptr);
    write_value(writer, (json_t *)json, 0);
    const guchar *text = nullptr;
    size_t size = 0;
    yajl_gen_get_buf(writer, &text, &size);
    GBytes *bytes = g_bytes_new_take(g_strndup((const char *)text, size), size);
    yajl_gen_free(writer);
    return bytes;
}
