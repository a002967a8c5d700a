#include "server/campaign/archive.h"

#include "rules/core/snapshot.h"
#include "server/base/text.h"
#include "server/campaign/create.h"
#include "server/campaign/journal.h"
#include "server/campaign/options.h"
#include "server/campaign/schedule.h"
#include "server/campaign/viewing.h"
#include "server/record/audit.h"
#include "server/render/fields.h"
#include "server/store/entries.h"
#include "server/store/records.h"
#include "server/store/sheets.h"

enum { EPOCH_MAX = 1'000'000 };

/* Days that older rules resolved are taken as they were signed. Newer ones cannot be read at all.
 */
static bool check_version(const Audit *audit, GError **error)
{
    const json_t *rules =
        audit->unreplayed ? json_object_get(audit->unreplayed->statement, "rules") : nullptr;
    json_int_t version = field_number(rules, "version");
    if (!rules || (version >= 1 && version < audit->opening->scenario->rules->version))
        return true;
    return FAIL(error, PROBLEM_INVALID,
                "The archive was made under version %d of its rules, and this server has version "
                "%d. Upgrade it first.",
                (int)version, audit->opening->scenario->rules->version);
}

static Instant signed_time(const AuditedRecord *record, const char *key)
{
    const char *text =
        field_text(record->statement, field_text(record->statement, key) ? key : "at");
    Instant instant = 0;
    return text && instant_parse(text, &instant) ? instant : 0;
}

static bool restore_records(Visit *visit, const Audit *audit, bool *over, GError **error)
{
    EACH (const AuditedRecord, record, audit->records) {
        DayRecord day = {.seed = record->seed,
                         .deadline = signed_time(record, "deadline"),
                         .resolved_at = signed_time(record, "at"),
                         .record_hash = record->hash,
                         .superseded = record->superseded};
        g_autoptr(World) world =
            record->world ? snapshot_read_world(visit->scenario, record->world) : nullptr;
        if (record->world && !world)
            return FAIL(error, PROBLEM_INVALID, "The archive's position for day %d cannot be read.",
                        record->day);
        if ((world &&
             !viewing_store(visit->db, visit->campaign->id, &day, world, record->world, error)) ||
            !store_add_record(visit->db, visit->campaign->id, (int)record_index,
                              field_text(record->archived, "signed"), day.id,
                              json_object_get(record->archived, "rolls"), error))
            return false;
        *over |= world && !record->superseded && world->outcome.over;
        visit->campaign->record_hash = record->hash;
        visit->campaign->records++;
    }
    return true;
}

static bool restore_papers(const Visit *visit, const Audit *audit, GError **error)
{
    EACH (FiledSheet, sheet, audit->sheets) {
        sheet->tenure.campaign = visit->campaign->id;
        if (!store_add_sheet(visit->db, sheet, error))
            return false;
    }
    /* In runs that share a record and a fate. */
    g_autoptr(json_t) run = json_array();
    EACH (const AuditedEntry, kept, audit->entries) {
        const AuditedEntry *next =
            kept_index + 1 < audit->entries->len ? audit->entries->pdata[kept_index + 1] : nullptr;
        json_array_append(run, kept->entry);
        if (next && next->record == kept->record && next->superseded == kept->superseded)
            continue;
        if (!store_add_entries(visit->db, visit->campaign->id, kept->record, run, kept->superseded,
                               error))
            return false;
        json_array_clear(run);
    }
    return true;
}

/* Every seat starts an epoch that none has had, so that no old key counts. Returns it, or 0. */
static int restore_seats(const Visit *visit, const Form *state, GError **error)
{
    Node seats = node_field(&state->root, "seats");
    int epoch = 0;
    for (SeatId seat = 0; seat < visit->scenario->seat_count; seat++) {
        Node item = node_item(&seats, seat);
        epoch = MAX(epoch, node_number(&item, "epoch", 1, EPOCH_MAX, 1) + 1);
    }
    for (SeatId seat = 0; seat < visit->scenario->seat_count; seat++) {
        Node item = node_item(&seats, seat);
        Player player = {{visit->campaign->id, seat, epoch},
                         (char *)node_name(&item, "name", nullptr),
                         .caretaker = node_switch(&item, "caretaker", false),
                         .mail_epoch = 1,
                         .away_from = node_number(&item, "away_from", 0, DAYS_MAX, 0),
                         .away_until = node_number(&item, "away_until", 0, DAYS_MAX, 0)};
        if (!store_save_player(visit->db, &player, error))
            return 0;
    }
    return form_check(state, error) ? epoch : 0;
}

static bool reopen_here(Visit *visit, const AuditedRecord *export_record, GError **error)
{
    g_autofree char *old_key = public_key_fingerprint(&export_record->signer);
    g_autofree char *new_key = public_key_fingerprint(&visit->service->key.public_key);
    json_t *entry = journal_entry(
        visit, "import",
        json_pack(
            "{ss so s[s]}", "heading", "The campaign has moved", "text",
            json_sprintf(
                "It was restored from an archive signed by %s, and its records are now signed by "
                "%s. Every seat has a new invitation, and the open day has new dice.",
                old_key, new_key),
            "to", READER_PUBLIC));
    return journal_add(visit, entry, error) &&
           store_supersede(visit->db, visit->campaign, visit->campaign->day, false, error) &&
           journal_seal(visit, RECORD_IMPORT, nullptr, json_object(), error);
}

json_t *archive_import(Service *service, json_t *archive, const char *slug, GError **error)
{
    g_autoptr(Audit) audit = audit_archive(archive, error);
    if (!audit || !check_version(audit, error)) {
        g_prefix_error(error, "The archive was not imported. ");
        return nullptr;
    }
    const AuditedRecord *last = audit->records->pdata[audit->records->len - 1];
    g_autoptr(Visit) visit = visit_new(service, options_default_campaign());
    Campaign *campaign = visit->campaign;
    visit->scenario = scenario_ref(audit->opening->scenario);

    g_auto(Form) state = form_open(last->statement);
    Node options = node_field(&state.root, "options");
    options_read(campaign, &options, (const char *const[]){nullptr});
    g_autoptr(json_t) naming =
        json_pack("{ss?}", "slug", slug ? slug : field_text(archive, "campaign"));
    Node name = node_root(state.root.arena, naming, state.root.faults);
    campaign->slug = create_read_slug(&name);
    schedule_next_deadline(campaign, service->clock());

    bool over = false;
    if (!form_check(&state, error) || !create_begin(visit, audit->document, error) ||
        !restore_records(visit, audit, &over, error) || !restore_papers(visit, audit, error))
        return nullptr;
    int epoch = restore_seats(visit, &state, error);
    campaign->day = audit->open_day;
    if (over || field_is(last->statement, "status", status_names[STATUS_PAUSED]))
        campaign_set_status(campaign, over ? STATUS_FINISHED : STATUS_PAUSED);
    return epoch && reopen_here(visit, last, error) ? create_finish(visit, epoch, nullptr, error)
                                                    : nullptr;
}
