#include "server/base/findings.h"

#include "rules/core/review.h"
#include "rules/core/scenario_read.h"

/* The length of the place with which a finding starts, or 0. */
static size_t place_length(const char *finding)
{
    size_t length = strcspn(finding, " :");
    return finding[length] == ':' ? length : 0;
}

/* Turns `units[2].square: ...` into `army.csv, row 4, square: ...`. */
static void name_rows(GPtrArray *list, const UnitTable *table)
{
    static const char start[] = "units[";
    EACH (char, finding, list) {
        if (!g_str_has_prefix(finding, start))
            continue;
        char *rest = nullptr;
        guint64 index = g_ascii_strtoull(finding + strlen(start), &rest, 10);
        bool of_field = g_str_has_prefix(rest, "].");
        list->pdata[finding_index] =
            g_strdup_printf("%s, row %d%s%s", table->name, g_array_index(table->rows, int, index),
                            of_field ? ", " : "", rest + (of_field ? 2 : 1));
        g_free(finding);
    }
}

static GPtrArray *list_from(GPtrArray *first)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; first && i < first->len; i++)
        g_ptr_array_add(list, g_strdup(first->pdata[i]));
    return list;
}

static void admit_more(GPtrArray *list)
{
    if (list->len >= DOCUMENT_FAULTS_MAX)
        g_ptr_array_add(list, g_strdup("There may be more. Mend these, and check again."));
}

Findings findings_make(json_t *document, const UnitTable *table)
{
    Findings findings = {list_from(table ? table->faults : nullptr),
                         list_from(table ? table->notes : nullptr), nullptr};
    bool has_rows = !table || table->rows->len > 0 || table->faults->len == 0;
    g_autoptr(GPtrArray) faults = list_from(nullptr);
    g_autoptr(GPtrArray) warnings = list_from(nullptr);
    findings.opening = scenario_read(document, faults);
    if (has_rows)
        review_seats(document, faults);
    if (findings.opening && findings.faults->len == 0)
        review_world(findings.opening, document, warnings);
    if (table) {
        name_rows(faults, table);
        name_rows(warnings, table);
    }
    g_ptr_array_extend_and_steal(findings.faults, g_steal_pointer(&faults));
    g_ptr_array_extend_and_steal(findings.warnings, g_steal_pointer(&warnings));
    admit_more(findings.faults);
    admit_more(findings.warnings);
    return findings;
}

void findings_clear(Findings *findings)
{
    g_clear_pointer(&findings->opening, world_free);
    g_ptr_array_unref(findings->warnings);
    g_ptr_array_unref(findings->faults);
}

static json_t *path_of(const char *place)
{
    json_t *path = json_array();
    g_auto(GStrv) steps = g_strsplit_set(place, ".[]", -1);
    for (char **step = steps; *step; step++)
        if (**step)
            json_array_append_new(path, g_ascii_isdigit(**step)
                                            ? json_integer(g_ascii_strtoll(*step, nullptr, 10))
                                            : json_string(*step));
    return path;
}

json_t *findings_json(const GPtrArray *list)
{
    json_t *items = json_array();
    EACH (const char, finding, list) {
        g_autofree char *place = g_strndup(finding, place_length(finding));
        json_array_append_new(items,
                              json_pack("{ss so ss}", "place", place, "path", path_of(place),
                                        "message", finding + (*place ? strlen(place) + 2 : 0)));
    }
    return items;
}
