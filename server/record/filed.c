#include "server/record/filed.h"

#include "server/base/text.h"

void filed_sheet_free(FiledSheet *sheet)
{
    g_free(sheet->origin);
    g_bytes_unref(sheet->body);
    g_bytes_unref(sheet->signature);
    g_free(sheet->errors);
    g_free(sheet->receipt);
    g_free(sheet);
}

bool filed_sheet_is_players(const FiledSheet *sheet)
{
    return g_str_equal(sheet->origin, ORIGIN_SIGNATURE) || g_str_equal(sheet->origin, ORIGIN_REPLY);
}

bool filed_sheet_outlasts(const FiledSheet *sheet, int day, bool later)
{
    return sheet->day == day ? !g_str_equal(sheet->origin, ORIGIN_CARETAKER)
                             : sheet->day < day || !later;
}

/* nullptr if the bytes are not UTF-8. */
static json_t *as_string(GBytes *bytes)
{
    size_t size = bytes ? g_bytes_get_size(bytes) : 0;
    return json_stringn(size ? g_bytes_get_data(bytes, nullptr) : "", size);
}

json_t *filed_sheet_archive(const FiledSheet *sheet, const Scenario *scenario)
{
    json_t *text = as_string(sheet->body);
    g_autofree char *encoded = text ? nullptr
                                    : g_base64_encode(g_bytes_get_data(sheet->body, nullptr),
                                                      g_bytes_get_size(sheet->body));
    return json_pack("{ss si si si ss ss sb so* ss* so ss ss}", "seat",
                     scenario->seats[sheet->tenure.seat].id, "epoch", sheet->tenure.epoch, "day",
                     sheet->day, "revision", sheet->revision, "origin", sheet->origin,
                     "received_at", instant_text(sheet->received_at).text, "ready", sheet->ready,
                     "text", text, "base64", encoded, "signature", as_string(sheet->signature),
                     "errors", sheet->errors, "receipt", sheet->receipt);
}

static GBytes *restore_body(const char *text, const char *encoded)
{
    if (text)
        return text_to_bytes(g_strdup(text));
    gsize size = 0;
    guchar *bytes = g_base64_decode(encoded, &size);
    return g_bytes_new_take(bytes, size);
}

FiledSheet *filed_sheet_restore(json_t *archived, const Scenario *scenario)
{
    static const char *const origins[] = {ORIGIN_SIGNATURE, ORIGIN_REPLY, ORIGIN_CARETAKER,
                                          ORIGIN_GM, nullptr};
    FiledSheet sheet = {.digest = digest_json(archived)};
    struct {
        const char *seat, *origin, *received_at, *text, *encoded, *signature, *errors, *receipt;
        int ready;
    } given = {.encoded = ""};
    if (json_unpack(archived, "{ss si si si ss ss sb s?s s?s ss ss ss}", "seat", &given.seat,
                    "epoch", &sheet.tenure.epoch, "day", &sheet.day, "revision", &sheet.revision,
                    "origin", &given.origin, "received_at", &given.received_at, "ready",
                    &given.ready, "text", &given.text, "base64", &given.encoded, "signature",
                    &given.signature, "errors", &given.errors, "receipt", &given.receipt) != 0)
        return nullptr;
    sheet.tenure.seat = scenario_find_seat(scenario, given.seat);
    g_autoptr(json_t) errors = json_loads(given.errors, 0, nullptr);
    if (sheet.tenure.seat == NONE || !g_strv_contains(origins, given.origin) ||
        !json_is_array(errors) || !instant_parse(given.received_at, &sheet.received_at))
        return nullptr;
    sheet.origin = g_strdup(given.origin);
    sheet.body = restore_body(given.text, given.encoded);
    sheet.signature = text_to_bytes(g_strdup(given.signature));
    sheet.ready = given.ready;
    sheet.errors = g_strdup(given.errors);
    sheet.receipt = g_strdup(given.receipt);
    return g_memdup2(&sheet, sizeof sheet);
}
