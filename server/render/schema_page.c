#include "server/render/schema_page.h"

#include "rules/core/words.h"

static void append_range(GString *out, const json_t *schema, const char *least, const char *most)
{
    bool exact = json_equal(json_object_get(schema, least), json_object_get(schema, most));
    if (json_object_get(schema, least) && !exact) {
        g_string_append(out, json_object_get(schema, most) ? "" : "at least ");
        words_append_number(out, field_number(schema, least));
    }
    if (!json_object_get(schema, most))
        return;
    if (!exact)
        g_string_append(out, json_object_get(schema, least) ? " to " : "up to ");
    words_append_number(out, field_number(schema, most));
}

static void append_value(GString *out, const json_t *schema)
{
    for (; json_object_get(schema, "items"); schema = json_object_get(schema, "items")) {
        g_string_append(out, "a list of ");
        append_range(out, schema, "minItems", "maxItems");
        g_string_append(out, ", each ");
    }
    EACH_ITEM (choice, schema, "enum")
        words_append_choice(out, json_string_value(choice), (int)choice_index,
                            (int)json_array_size(choice_list));
    if (json_object_get(schema, "enum"))
        return;
    if (field_text(schema, "x-refers")) {
        g_string_append_printf(out, "a %s", field_text(schema, "x-refers"));
    } else if (field_is(schema, "type", "integer")) {
        append_range(out, schema, "minimum", "maximum");
    } else if (field_is(schema, "type", "boolean")) {
        g_string_append(out, "true or false");
    } else if (field_is(schema, "type", "object")) {
        g_string_append(out, "an object");
    } else if (json_object_get(schema, "maxLength")) {
        g_string_append(out, "text of ");
        append_range(out, schema, "minLength", "maxLength");
        g_string_append(out, " characters");
    } else {
        g_string_append(out, "text");
    }
}

static json_t *describe_field(const json_t *holder, const char *name, const json_t *field)
{
    bool required = false;
    EACH_ITEM (key, holder, "required")
        required |= g_str_equal(json_string_value(key), name);
    g_autoptr(GString) value = g_string_new(nullptr);
    append_value(value, field);
    g_autofree char *usual = json_dumps(json_object_get(field, "default"), JSON_ENCODE_ANY);
    g_autoptr(GString) takers = g_string_new(nullptr);
    EACH_ITEM (kind, field, "x-kinds") {
        words_append_separator(takers, (int)kind_index, (int)json_array_size(kind_list), "and");
        g_string_append(takers, json_string_value(kind));
    }
    return json_pack("{ss sb ss ss ss ss}", "name", name, "required", required, "value", value->str,
                     "usual", usual ? usual : "", "about", field_text(field, "description"),
                     "kinds", takers->str);
}

json_t *schema_page(const json_t *schema)
{
    g_autoptr(json_t) waiting = json_pack("[[sO]]", "", schema);
    json_t *parts = json_array();
    for (size_t i = 0; i < json_array_size(waiting); i++) {
        const char *path = json_string_value(json_array_get(json_array_get(waiting, i), 0));
        const json_t *holder = json_array_get(json_array_get(waiting, i), 1);
        json_t *fields = json_array();
        size_t next = i + 1;
        const char *name = nullptr;
        json_t *field = nullptr;
        json_object_foreach (json_object_get(holder, "properties"), name, field) {
            json_array_append_new(fields, describe_field(holder, name, field));
            json_t *items = json_object_get(field, "items");
            if (json_object_get(items ? items : field, "properties"))
                json_array_insert_new(waiting, next++,
                                      json_pack("[oO]",
                                                json_sprintf("%s%s%s%s", path, *path ? "." : "",
                                                             name, items ? "[]" : ""),
                                                items ? items : field));
        }
        json_array_append_new(
            parts, json_pack("{ss so}", "path", *path ? path : "The top", "fields", fields));
    }
    return json_pack("{so}", "parts", parts);
}
