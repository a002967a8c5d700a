#include "server/campaign/drafts.h"

#include "server/base/findings.h"
#include "server/base/scenarios.h"
#include "server/base/schema.h"
#include "server/base/turnstile.h"
#include "server/campaign/balance.h"
#include "server/render/draft_map.h"

enum { SLICE_MILLISECONDS = 150, GUEST_GAME_SECONDS = 2, OPERATOR_GAME_SECONDS = 25 };

json_t *draft_run(DraftAction action, const DraftRequest *request, GError **error)
{
    /* It guards the processor, so there is one for the process. */
    static Turnstile guests;
    if (!request->guest)
        return action(request, error);
    if (!turnstile_enter(&guests, error))
        return nullptr;
    json_t *result = action(request, error);
    turnstile_leave(&guests);
    return result;
}

static bool suits_a_guest(const json_t *document)
{
    const json_t *map = json_object_get(document, "map");
    const json_t *terrain = json_object_get(map, "terrain");
    size_t squares = json_array_size(terrain) * json_string_length(json_array_get(terrain, 0));
    return squares <= GUEST_SQUARES_MAX &&
           json_array_size(json_object_get(map, "towns")) <= GUEST_PIECES_MAX &&
           json_array_size(json_object_get(document, "units")) <= GUEST_PIECES_MAX;
}

static json_t *read_document(const DraftRequest *request, GError **error)
{
    g_autoptr(json_t) document = text_parse_json(request->body, request->file, error);
    if (document && request->guest && !suits_a_guest(document))
        return FAIL_NULL(error, PROBLEM_TOO_LARGE, GUEST_LIMITS);
    return g_steal_pointer(&document);
}

/* For a document that is too far gone to work on: fails with the reader's reasons. */
static json_t *refuse(json_t *document, const char *file, GError **error)
{
    g_autoptr(World) opening = scenarios_read(document, error);
    g_assert(!opening);
    g_prefix_error(error, "%s has faults.\n", file);
    return nullptr;
}

json_t *draft_open(const DraftRequest *request, GError **error)
{
    g_autoptr(json_t) document = read_document(request, error);
    if (!document)
        return nullptr;
    const RuleSystem *rules = schema_rules_of(document);
    g_autoptr(json_t) map = rules ? draft_map(document, rules) : nullptr;
    return map ? json_pack("{sO ss}", "scenario", document, "rules", rules->name)
               : refuse(document, request->file, error);
}

static json_t *check(json_t *document)
{
    g_auto(Findings) findings = findings_make(document, nullptr);
    return json_pack("{so so}", "faults", findings_json(findings.faults), "warnings",
                     findings_json(findings.warnings));
}

json_t *draft_check(const DraftRequest *request, GError **error)
{
    g_autoptr(json_t) document = read_document(request, error);
    return document ? check(document) : nullptr;
}

json_t *draft_preview(const DraftRequest *request, GError **error)
{
    g_autoptr(json_t) document = read_document(request, error);
    json_t *result = document ? check(document) : nullptr;
    const RuleSystem *rules = schema_rules_of(document);
    if (rules)
        json_object_update_new(result, draft_map(document, rules));
    return result;
}

json_t *draft_read_units(const DraftRequest *request, GError **error)
{
    const RuleSystem *rules = schema_find_rules(request->rules);
    if (!rules)
        return FAIL_NULL(error, PROBLEM_INVALID, "Name the rule system, as in ?rules=%s.",
                         rule_systems[0]->name);
    g_autoptr(UnitTable) table = unit_table_read(request->body, request->file, rules);
    g_autofree char *faults = node_faults_text(table->faults);
    if (*faults)
        return FAIL_NULL(error, PROBLEM_INVALID, "%s", faults);
    if (request->guest && table->rows->len > GUEST_PIECES_MAX)
        return FAIL_NULL(error, PROBLEM_TOO_LARGE, GUEST_LIMITS);
    json_t *notes = json_array();
    EACH (const char, note, table->notes)
        json_array_append_new(notes, json_string(note));
    return json_pack("{sO so}", "units", table->units, "notes", notes);
}

json_t *draft_write_units(const DraftRequest *request, GError **error)
{
    g_autoptr(json_t) document = read_document(request, error);
    if (!document)
        return nullptr;
    const json_t *units = json_object_get(document, "units");
    const RuleSystem *rules = schema_rules_of(document);
    if (!rules || !json_is_array(units) || json_array_size(units) > UNITS_MAX)
        return refuse(document, request->file, error);
    g_autofree char *text = unit_table_write(units, rules, error);
    return text ? json_pack("{ss}", "csv", text) : nullptr;
}

json_t *draft_balance(const DraftRequest *request, GError **error)
{
    g_autoptr(json_t) document = read_document(request, error);
    g_autoptr(World) opening = document ? scenarios_read(document, error) : nullptr;
    int seconds = request->guest ? GUEST_GAME_SECONDS : OPERATOR_GAME_SECONDS;
    BalanceSlice slice = {request->played, SLICE_MILLISECONDS * G_TIME_SPAN_MILLISECOND,
                          seconds * G_TIME_SPAN_SECOND};
    return opening ? balance_play(opening, slice, error) : nullptr;
}
