#include "server/base/scenarios.h"

#include "rules/core/scenario_read.h"
#include "rules/core/words.h"
#include "server/base/embedded.h"
#include "server/base/findings.h"
#include "server/base/schema.h"

#include <glib/gstdio.h>

static const char folder[] = "rules/scenarios";

GStrv scenarios_list(void)
{
    GStrv names = embedded_list(folder);
    for (char **name = names; *name; name++)
        (*name)[strcspn(*name, ".")] = '\0';
    return names;
}

json_t *scenarios_built_in(const char *name, GError **error)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GString) known = g_string_new(nullptr);
    g_auto(GStrv) names = scenarios_list();
    for (int i = 0, count = (int)g_strv_length(names); i < count; i++) {
        words_append_choice(known, names[i], i, count);
        if (!g_str_equal(words_fold(scratch, names[i]), words_fold(scratch, name)))
            continue;
        g_autoptr(GBytes) bytes = embedded_read(folder, arena_printf(scratch, "%s.json", names[i]));
        return text_parse_json(bytes, "The scenario", error);
    }
    return FAIL_NULL(error, PROBLEM_INVALID, "There is no scenario \"%s\". Choose %s.", name,
                     known->str);
}

static GBytes *read_file(const char *path, const char *shown, GError **error)
{
    GStatBuf file;
    if (g_stat(path, &file) != 0 || S_ISDIR(file.st_mode))
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is no file %s.", shown);
    if (file.st_size > SCENARIO_BYTES_MAX)
        return FAIL_NULL(error, PROBLEM_TOO_LARGE, "%s is over the limit of 32 MB.", shown);
    char *contents = nullptr;
    size_t size = 0;
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size)
                                                              : nullptr;
}

/* Puts the units of the CSV file that the document names, if it does, in place of the name. */
static bool read_named_units(ScenarioFile *file, const char *path, GError **error)
{
    const char *name = json_string_value(json_object_get(file->document, "units"));
    const RuleSystem *rules = schema_rules_of(file->document);
    if (!name || !rules)
        return true;
    if (strpbrk(name, "/\\"))
        return FAIL(error, PROBLEM_INVALID,
                    "units: \"%s\" is a path. Put the file beside the scenario, and give its name "
                    "alone.",
                    name);
    g_autofree char *beside = g_path_get_dirname(path);
    g_autofree char *units_path = g_build_filename(beside, name, nullptr);
    g_autofree char *shown = g_utf8_make_valid(units_path, -1);
    g_autoptr(GBytes) bytes = read_file(units_path, shown, error);
    if (!bytes)
        return false;
    file->table = unit_table_read(bytes, name, rules);
    json_object_set(file->document, "units", file->table->units);
    return true;
}

bool scenario_file_open(ScenarioFile *file, const char *name_or_path, GError **error)
{
    g_autofree char *shown = g_utf8_make_valid(name_or_path, -1);
    bool is_file = g_file_test(name_or_path, G_FILE_TEST_EXISTS) &&
                   !g_file_test(name_or_path, G_FILE_TEST_IS_DIR);
    if (!is_file && !strpbrk(name_or_path, "./")) {
        file->document = scenarios_built_in(shown, error);
        return file->document;
    }
    g_autoptr(GBytes) bytes = read_file(name_or_path, shown, error);
    file->document = bytes ? text_parse_json(bytes, shown, error) : nullptr;
    return file->document && read_named_units(file, name_or_path, error);
}

void scenario_file_clear(ScenarioFile *file)
{
    g_clear_pointer(&file->table, unit_table_free);
    json_decref(file->document);
}

json_t *scenarios_open(const char *name_or_path, GError **error)
{
    g_auto(ScenarioFile) file = {};
    if (!scenario_file_open(&file, name_or_path, error))
        return nullptr;
    if (!file.table)
        return json_incref(file.document);
    /* Only here can a fault still be traced to its row. */
    g_auto(Findings) findings = findings_make(file.document, file.table);
    if (findings.opening && file.table->faults->len == 0)
        return json_incref(file.document);
    g_autofree char *faults = node_faults_text(findings.faults);
    return FAIL_NULL(error, PROBLEM_INVALID, "%s", faults);
}

World *scenarios_read(json_t *document, GError **error)
{
    g_auto(Form) form = form_open(document);
    World *world = scenario_read(document, form.root.faults);
    form_check(&form, error);
    return world;
}
