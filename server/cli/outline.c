#include "server/cli/outline.h"

#include "rules/core/words.h"
#include "server/render/fields.h"

static bool is_flat(const json_t *json)
{
    return !json_is_object(json) && !json_is_object(json_array_get(json, 0));
}

static bool is_blank(const json_t *json)
{
    return json_is_null(json) || (json_is_array(json) && json_array_size(json) == 0);
}

/* Players wrote some of it, so nothing in it may reach the terminal as a control. */
static void append_text(GString *out, const char *text, int indent)
{
    g_autoptr(Arena) scratch = arena_new();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%s%*s%s", line > lines ? "\n" : "", line > lines ? indent : 0,
                               "", words_tidy(scratch, *line));
}

static void append_flat(GString *out, const json_t *json, int indent)
{
    size_t count = json_is_array(json) ? json_array_size(json) : 1;
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_is_array(json) ? json_array_get(json, i) : json;
        g_autofree char *figure =
            json_is_string(value) ? nullptr : json_dumps(value, JSON_ENCODE_ANY);
        g_string_append(out, i ? ", " : " ");
        append_text(out, figure ? figure : json_string_value(value), indent);
    }
}

/* `bullet` marks the first line of an item of a list. */
// NOLINTNEXTLINE(misc-no-recursion): jansson limits how deep a document goes.
static void append_object(GString *out, json_t *object, int indent, bool bullet)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (indent == 0 && json_is_array(value) && is_blank(value))
            g_string_append_printf(out, "%s: none\n", key);
        if (is_blank(value))
            continue;
        g_string_append_printf(out, "%*s%s:", indent, bullet ? "- " : "", key);
        bullet = false;
        if (is_flat(value))
            append_flat(out, value, indent + 2);
        g_string_append_c(out, '\n');
        if (json_is_object(value))
            append_object(out, value, indent + 2, false);
        for (size_t i = 0; !is_flat(value) && i < json_array_size(value); i++)
            append_object(out, json_array_get(value, i), indent + 2, true);
    }
}

char *outline_json(json_t *object)
{
    GString *out = g_string_new(nullptr);
    append_object(out, object, 0, false);
    return g_string_free(out, false);
}

char *outline_progress(json_t *campaign)
{
    static const char *const keys[] = {"day",        "status",        "hold",
                                       "release_at", "next_deadline", "winner"};
    g_autoptr(json_t) progress = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_set(progress, keys[i], json_object_get(campaign, keys[i]));
    if (field_is(campaign, "status", "finished"))
        json_object_set(progress, "day", json_object_get(campaign, "latest_report"));
    return outline_json(progress);
}

static void append_line(GString *out, const char *label, const char *text)
{
    if (!text)
        return;
    g_string_append_printf(out, "  %s", label);
    append_text(out, text, 4);
    g_string_append_c(out, '\n');
}

static void append_ruling(GString *out, const json_t *ruling)
{
    g_autofree char *title = g_strdup_printf(
        "%d. %s, made on day %d by %s%s", (int)field_number(ruling, "number"),
        field_text(ruling, "heading"), (int)field_number(ruling, "day"), field_text(ruling, "by"),
        field_flag(ruling, "superseded") ? ", and now void" : "");
    append_text(out, title, 0);
    g_string_append_c(out, '\n');
    append_line(out, "", field_text(ruling, "text"));
    append_line(out, "Reason: ", field_text(ruling, "reason"));
    EACH_ITEM (warning, ruling, "warnings")
        append_line(out, "Warning: ", field_text(warning, "text"));
}

char *outline_ruling(json_t *ruling)
{
    GString *out = g_string_new(nullptr);
    append_ruling(out, ruling);
    return g_string_free(out, false);
}

char *outline_rulings(json_t *list)
{
    GString *out = g_string_new(nullptr);
    EACH_ITEM (ruling, list, "rulings")
        append_ruling(out, ruling);
    if (out->len == 0)
        g_string_append(out, "No ruling has been made.\n");
    return g_string_free(out, false);
}
