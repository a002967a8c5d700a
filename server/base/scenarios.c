#include "server/base/scenarios.h"

#include "rules/core/scenario_read.h"
#include "rules/core/words.h"
#include "server/base/embedded.h"

#include <glib/gstdio.h>

static const char folder[] = "rules/scenarios";

json_t *scenarios_built_in(const char *name, GError **error)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GString) known = g_string_new(NULL);
    g_auto(GStrv) files = embedded_list(folder);
    for (int i = 0, count = (int)g_strv_length(files); i < count; i++) {
        g_autofree char *stem = g_strndup(files[i], strcspn(files[i], "."));
        words_append_choice(known, stem, i, count);
        if (!g_str_equal(words_fold(scratch, stem), words_fold(scratch, name)))
            continue;
        g_autoptr(GBytes) bytes = embedded_read(folder, files[i]);
        return text_parse_json(bytes, "The scenario", error);
    }
    return FAIL_NULL(error, PROBLEM_INVALID, "There is no scenario \"%s\". Choose %s.", name,
                     known->str);
}

json_t *scenarios_open(const char *name_or_path, GError **error)
{
    GStatBuf file;
    g_autofree char *shown = g_utf8_make_valid(name_or_path, -1);
    if (g_stat(name_or_path, &file) != 0 || S_ISDIR(file.st_mode)) {
        if (strpbrk(name_or_path, "./"))
            return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is no file %s.", shown);
        return scenarios_built_in(shown, error);
    }
    if (file.st_size > SCENARIO_BYTES_MAX)
        return FAIL_NULL(error, PROBLEM_TOO_LARGE, "%s is over the limit of 32 MB.", shown);
    char *contents = NULL;
    size_t size = 0;
    if (!g_file_get_contents(name_or_path, &contents, &size, error))
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(contents, size);
    return text_parse_json(bytes, shown, error);
}

World *scenarios_read(json_t *document, GError **error)
{
    g_auto(Form) form = form_open(document);
    World *world = scenario_read(document, form.root.faults);
    form_check(&form, error);
    return world;
}
