#include "server/campaign/archive.h"

#include "server/base/text.h"
#include "server/campaign/journal.h"
#include "server/campaign/options.h"
#include "server/store/entries.h"
#include "server/store/records.h"
#include "server/store/sheets.h"

/* What an import needs that the chain does not otherwise hold. It has no addresses. */
static json_t *describe_state(const Visit *visit, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(GPtrArray) players = store_list_players(visit->db, campaign->id, error);
    if (!players)
        return nullptr;
    json_t *seats = json_array();
    EACH (const Player, player, players)
        json_array_append_new(
            seats, json_pack("{ss si ss? sb si si}", "id", visit->scenario->seats[player_index].id,
                             "epoch", player->tenure.epoch, "name", player->name, "caretaker",
                             player->caretaker, "away_from", player->away_from, "away_until",
                             player->away_until));
    return json_pack("{ss ss so so}", "next_commitment", seed_commitment(&campaign->seed).text,
                     "status", status_names[campaign->status], "options",
                     options_describe(campaign), "seats", seats);
}

static json_t *blank_record(const char *text)
{
    return json_pack("{ss s[] s[]}", "signed", text, "entries", "sheets");
}

static json_t *archive_record(const StoredRecord *stored)
{
    json_t *record = blank_record(stored->text);
    if (stored->rolls)
        json_object_update_new(record, json_pack("{ss so}", "seed", seed_hex(&stored->seed).text,
                                                 "rolls", json_loads(stored->rolls, 0, nullptr)));
    if (stored->world) {
        g_autofree char *encoded = g_base64_encode(g_bytes_get_data(stored->world, nullptr),
                                                   g_bytes_get_size(stored->world));
        json_object_set_new(record, "world", json_string_nocheck(encoded));
    }
    return record;
}

/* The stored ones, and a last that signs for what the open day has so far. */
static json_t *list_records(Visit *visit, GError **error)
{
    g_autoptr(GPtrArray) stored = store_list_records(visit->db, visit->campaign->id, error);
    json_t *state = stored ? describe_state(visit, error) : nullptr;
    Digest hash;
    g_autofree char *last =
        state ? journal_sign(visit, RECORD_EXPORT, state, &hash, error) : nullptr;
    if (!last)
        return nullptr;
    json_t *records = json_array();
    EACH (const StoredRecord, record, stored)
        json_array_append_new(records, archive_record(record));
    json_array_append_new(records, blank_record(last));
    return records;
}

static bool add_papers(const Visit *visit, json_t *records, GError **error)
{
    g_autoptr(GPtrArray) sheets = store_list_sheets(visit->db, visit->campaign->id, error);
    g_autoptr(json_t) entries =
        sheets ? store_list_entries(visit->db, visit->campaign->id, 0, error) : nullptr;
    if (!entries)
        return false;
    EACH (const FiledSheet, sheet, sheets)
        json_array_append_new(json_object_get(json_array_get(records, sheet->record), "sheets"),
                              filed_sheet_archive(sheet, visit->scenario));
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *pair = json_array_get(entries, i);
        json_t *record = json_array_get(records, json_integer_value(json_array_get(pair, 0)));
        json_array_append(json_object_get(record, "entries"), json_array_get(pair, 1));
    }
    return true;
}

json_t *archive_export(Visit *visit, GError **error)
{
    if (!visit_lock(visit, LOCK_NONE, error) ||
        (visit->campaign->status != STATUS_FINISHED &&
         !visit_require_whole_truth(visit, "the archive", error)))
        return nullptr;
    g_autoptr(GBytes) scenario = store_read_scenario(visit->db, visit->campaign->id, error);
    g_autoptr(json_t) document =
        scenario ? text_parse_json(scenario, "The stored scenario", error) : nullptr;
    g_autoptr(json_t) records = document ? list_records(visit, error) : nullptr;
    if (!records || !add_papers(visit, records, error) || !db_commit(visit->db, error))
        return nullptr;
    return json_pack("{si ss sO sO}", "format", ARCHIVE_FORMAT, "campaign", visit->campaign->slug,
                     "scenario", document, "records", records);
}
