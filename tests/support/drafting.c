#include "tests/support/drafting.h"

#include "tests/suites.h"

json_t *drafting_parse(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    json_t *json = json_loads(quoted, JSON_DECODE_ANY, nullptr);
    ck_assert_msg(json, "This is not JSON: %s", text);
    return json;
}

void drafting_set(json_t *scenario, const char *path, json_t *value)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    json_t *at = scenario;
    char **step = steps;
    for (; step[1]; step++)
        at = json_is_array(at) ? json_array_get(at, g_ascii_strtoull(*step, nullptr, 10))
                               : json_object_get(at, *step);
    int failed = 0;
    if (json_is_array(at))
        failed = json_array_set_new(at, g_ascii_strtoull(*step, nullptr, 10), value);
    else
        failed = value ? json_object_set_new(at, *step, value) : json_object_del(at, *step);
    ck_assert_msg(!failed, "There is no %s", path);
}

void drafting_change(json_t *scenario, const char *changes)
{
    g_autoptr(json_t) values = drafting_parse(changes);
    const char *path = nullptr;
    json_t *value = nullptr;
    json_object_foreach (values, path, value)
        drafting_set(scenario, path, json_incref(value));
}

char *drafting_save(const char *folder, const char *name, const char *text)
{
    char *path = g_build_filename(folder, name, nullptr);
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, nullptr));
    return path;
}
