/* `etape scenario`: checks a scenario, or prints it, its units or its schema. */
#include "server/base/findings.h"
#include "server/base/scenarios.h"
#include "server/base/schema.h"
#include "server/cli/commands.h"

static bool print_json(const json_t *json)
{
    json_dumpf(json, stdout, JSON_INDENT(2));
    putchar('\n');
    return true;
}

static void print_warnings(FILE *to, const Findings *findings)
{
    EACH (const char, warning, findings->warnings)
        fprintf(to, "warning: %s\n", warning);
}

static bool print_summary(const ScenarioFile *file, const Findings *findings, GError **)
{
    const Scenario *scenario = findings->opening->scenario;
    printf("%s has no faults: %d × %d squares, %d towns, %d sides, %d seats, %zu units, %d days.\n",
           scenario->title, scenario->map.width, scenario->map.height, scenario->map.town_count,
           scenario->side_count, scenario->seat_count,
           json_array_size(json_object_get(file->document, "units")), scenario->days);
    print_warnings(stdout, findings);
    return true;
}

static bool print_document(const ScenarioFile *file, const Findings *findings, GError **)
{
    print_warnings(stderr, findings);
    return print_json(file->document);
}

static bool print_units(const ScenarioFile *file, const Findings *findings, GError **error)
{
    g_autofree char *text = unit_table_write(json_object_get(file->document, "units"),
                                             findings->opening->scenario->rules, error);
    return text && fputs(text, stdout) >= 0;
}

typedef bool (*Printer)(const ScenarioFile *file, const Findings *findings, GError **error);

static bool check_and_print(const char *name_or_path, Printer print, GError **error)
{
    g_auto(ScenarioFile) file = {};
    if (!scenario_file_open(&file, name_or_path, error))
        return false;
    g_auto(Findings) findings = findings_make(file.document, file.table);
    if (findings.faults->len == 0)
        return print(&file, &findings, error);
    print_warnings(stderr, &findings);
    g_autofree char *faults = node_faults_text(findings.faults);
    return FAIL(error, PROBLEM_INVALID, "%s has faults.\n%s", name_or_path, faults);
}

bool command_scenario(int argc, char **argv, GError **error)
{
    static const struct {
        const char *name;
        Printer print;
    } actions[] = {{"check", print_summary}, {"build", print_document}, {"units", print_units}};

    bool wants_schema = g_strcmp0(argv[1], "schema") == 0;
    if (!command_parse(&argc, &argv, "check|build|units SCENARIO, or schema",
                       "check   lists a scenario's faults, and warns of what would spoil the game\n"
                       "build   prints it as one JSON document, with the units of its CSV file\n"
                       "units   prints its units as CSV\n"
                       "schema  prints the format as JSON Schema\n\n"
                       "SCENARIO is a built-in name or a file.",
                       nullptr, wants_schema ? 1 : 2, error))
        return false;
    if (wants_schema) {
        g_autoptr(json_t) schema = schema_published();
        return print_json(schema);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(argv[1], actions[i].name))
            return check_and_print(argv[2], actions[i].print, error);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                "Use check, build, units or schema, not \"%s\".", argv[1]);
    return false;
}
