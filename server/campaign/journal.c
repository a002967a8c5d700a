#include "server/campaign/journal.h"

#include "rules/core/snapshot.h"
#include "server/campaign/viewing.h"
#include "server/render/fields.h"
#include "server/store/entries.h"
#include "server/store/outbox.h"
#include "server/store/records.h"

#include <sodium.h>

json_t *journal_entry(const Visit *visit, const char *kind, json_t *fields)
{
    json_t *entry = json_pack("{ss si ss}", "kind", kind, "day", visit->campaign->day, "at",
                              instant_text(visit->service->clock()).text);
    json_object_update_new(entry, fields);
    return entry;
}

bool journal_add_all(Visit *visit, json_t *entries, GError **error)
{
    g_autoptr(json_t) owned = entries;
    return store_add_entries(visit->db, visit->campaign->id, visit->campaign->records, owned, false,
                             error);
}

bool journal_add(Visit *visit, json_t *entry, GError **error)
{
    return journal_add_all(visit, json_pack("[o]", entry), error);
}

static bool mail_readers(const Visit *visit, const json_t *entry, GError **error)
{
    g_autoptr(json_t) seats = entry_list_seats(entry, visit->scenario);
    g_autoptr(json_t) message = entry_message(entry);
    return store_tell_seats(visit->db, visit->campaign, seats, message, error);
}

bool journal_add_and_mail(Visit *visit, json_t *entry, GError **error)
{
    g_autoptr(json_t) owned = entry;
    return journal_add(visit, json_incref(owned), error) && mail_readers(visit, owned, error);
}

bool journal_broadcast(Visit *visit, const char *heading, const char *text, GError **error)
{
    g_autoptr(json_t) entry = journal_entry(
        visit, "notice",
        json_pack("{ss ss s[s]}", "heading", heading, "text", text, "to", READER_SEATS));
    if (!mail_readers(visit, entry, error))
        return false;
    json_object_set_new(entry, "to", json_pack("[s]", READER_GM));
    return journal_add(visit, g_steal_pointer(&entry), error);
}

json_t *journal_author(const Visit *visit)
{
    return visit->tenure.epoch ? json_sprintf("GM %d", visit->tenure.epoch)
                               : json_string("the operator");
}

bool journal_announce(Visit *visit, const char *deed, GError **error)
{
    return !visit->fogged ||
           journal_add_and_mail(
               visit,
               journal_entry(visit, "announcement",
                             json_pack("{ss so s[s]}", "heading", "Announced to all", "text",
                                       json_sprintf("The GM, who also plays, %s.", deed), "to",
                                       READER_SEATS)),
               error);
}

char *journal_sign(Visit *visit, RecordKind kind, json_t *particulars, Digest *hash, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(json_t) statement = json_pack(
        "{si ss ss si ss so? ss}", "record", campaign->records, "kind", record_kinds[kind],
        "campaign", campaign->slug, "day", campaign->day, "at",
        instant_text(visit->service->clock()).text, "previous",
        campaign->records ? digest_string(campaign->record_hash) : nullptr,
        /* So that the hash, which every report prints, confirms no guess at what it covers. */
        "salt",
        seed_hex((Seed[]){seed_derive(&campaign->seed, "record %d", campaign->records)}).text);
    json_object_update_new(statement, particulars);

    g_autoptr(json_t) entries =
        store_list_entries(visit->db, campaign->id, campaign->records, error);
    json_t *sheets = entries ? store_unsealed_sheets(visit->db, campaign, error) : nullptr;
    if (!sheets)
        return nullptr;
    json_t *digests = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++)
        json_array_append_new(
            digests, digest_string(digest_json(json_array_get(json_array_get(entries, i), 1))));
    json_object_update_new(statement, json_pack("{so so}", "sheets", sheets, "entries", digests));

    g_autofree char *json = json_dumps(statement, JSON_INDENT(1));
    g_autofree char *text = g_strconcat(json, "\n", nullptr);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    *hash = digest_bytes(bytes);
    return sshsig_sign(&visit->service->key, NAMESPACE_RECORD, text);
}

static json_t *describe_evening(const Campaign *campaign, const Evening *evening, GBytes *snapshot)
{
    json_t *particulars = json_pack("{si so so}", "day", evening->world->day, "rules",
                                    statement_rules(evening->world->scenario->rules), "world",
                                    digest_string(digest_bytes(snapshot)));
    if (evening->rolls)
        json_object_update_new(particulars,
                               json_pack("{ss ss so}", "deadline",
                                         instant_text(campaign->next_deadline).text, "commitment",
                                         seed_commitment(&campaign->seed).text, "rolls",
                                         digest_string(digest_json(evening->rolls))));
    return particulars;
}

bool journal_seal(Visit *visit, RecordKind kind, const Evening *evening, json_t *particulars,
                  GError **error)
{
    Campaign *campaign = visit->campaign;
    Seed next;
    randombytes_buf(next.bytes, SEED_BYTES);
    json_object_set_new(particulars, "next_commitment", json_string(seed_commitment(&next).text));
    g_autoptr(GBytes) snapshot = evening ? snapshot_write_world(evening->world) : nullptr;
    if (evening)
        json_object_update_new(particulars, describe_evening(campaign, evening, snapshot));

    DayRecord day = {.seed = campaign->seed,
                     .deadline = campaign->next_deadline,
                     .resolved_at = visit->service->clock()};
    g_autofree char *text = journal_sign(visit, kind, particulars, &day.record_hash, error);
    if (!text ||
        (evening && !viewing_store(visit->db, campaign->id, &day, evening->world, snapshot, error)))
        return false;
    campaign->seed = next;
    campaign->record_hash = day.record_hash;
    return store_add_record(visit->db, campaign->id, campaign->records++, text, day.id,
                            evening ? evening->rolls : nullptr, error);
}
