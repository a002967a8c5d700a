#include "server/record/audit.h"

#include "server/base/scenarios.h"
#include "server/base/text.h"
#include "server/render/fields.h"

void audit_free(Audit *audit)
{
    arena_unref(audit->arena);
}

static void release_json(void *json)
{
    json_decref(json);
}

static bool read_statement(const Audit *audit, AuditedRecord *record, GError **error)
{
    const char *text = field_text(record->archived, "signed");
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, text ? strlen(text) : 0);
    g_auto(Signed) document = {};
    if (!sshsig_verify(bytes, NAMESPACE_RECORD, &document, nullptr))
        return DIFFERS(error, "the server's signature does not match it.");
    record->hash = digest_bytes(document.message);
    record->signer = document.signer;
    record->statement = text_parse_json(document.message, "It", error);
    if (!record->statement)
        return false;
    arena_own(audit->arena, record->statement, release_json);

    g_auto(Form) form = form_open(record->statement);
    node_require(&form.root, "kind");
    node_require(&form.root, "day");
    record->kind = node_choice(&form.root, "kind", record_kinds, 0);
    record->day = node_number(&form.root, "day", 0, DAYS_MAX + 1, 0);
    form.root.json = record->archived;
    if (record->kind == RECORD_DAY)
        NODE_OBJECT(&form.root, "signed", "entries", "sheets", "world", "seed", "rolls");
    else
        NODE_OBJECT(&form.root, "signed", "entries", "sheets",
                    record->kind == RECORD_OPENING ? "world" : nullptr);
    return form_check(&form, error);
}

static bool check_link(const AuditedRecord *record, const AuditedRecord *before, GError **error)
{
    if (!before != (record->kind == RECORD_OPENING))
        return DIFFERS(error, "the chain must begin with its opening, and have only one.");
    if (!before)
        return true;
    if (!digest_is(before->hash, json_object_get(record->statement, "previous")))
        return DIFFERS(
            error, "it does not follow the one before. A record is missing, moved or replaced.");
    if ((before->kind == RECORD_EXPORT) != (record->kind == RECORD_IMPORT))
        return DIFFERS(error, "an import, and nothing else, may follow an export.");
    if (record->kind != RECORD_IMPORT &&
        memcmp(&record->signer, &before->signer, sizeof(PublicKey)) != 0)
        return DIFFERS(error, "it is signed with another key than the one before.");
    return true;
}

static bool open_scenario(Audit *audit, const AuditedRecord *record, GError **error)
{
    if (!digest_is(digest_json(audit->document), json_object_get(record->statement, "scenario")))
        return DIFFERS(error, "the scenario is not the one that was signed.");
    World *opening = scenarios_read(audit->document, error);
    if (!opening) {
        g_prefix_error(
            error,
            "the scenario is the one that was signed, but this version of Étape cannot read it.\n");
        return false;
    }
    audit->opening = arena_own(audit->arena, opening, (GDestroyNotify)world_free);
    return true;
}

static bool follow_record(Audit *audit, AuditedRecord *record, GError **error)
{
    bool goes_back =
        record->kind == RECORD_ROLLBACK && record->day >= 1 && record->day < audit->open_day;
    if (record->day != audit->open_day && !goes_back)
        return DIFFERS(error, "day %d was open.", audit->open_day);
    if ((record->kind == RECORD_OPENING && !open_scenario(audit, record, error)) ||
        !audit_entries(audit, record, error) || !audit_sheets(audit, record, error))
        return false;
    if (record->kind == RECORD_OPENING || record->kind == RECORD_DAY) {
        if (!audit_day(audit, record, error))
            return false;
        g_ptr_array_add(audit->days, record);
    } else if (record->kind != RECORD_EXPORT) {
        audit_supersede(audit, record);
    }
    audit->open_day = (int)audit->days->len;
    audit->commitment = field_text(record->statement, "next_commitment");
    return true;
}

static bool check_records(Audit *audit, const json_t *archive, GError **error)
{
    const AuditedRecord *before = nullptr;
    EACH_ITEM (archived, archive, "records") {
        AuditedRecord *record = ARENA_NEW(audit->arena, AuditedRecord, 1);
        record->archived = archived;
        if (!read_statement(audit, record, error)) {
            g_prefix_error(error, "Record %zu: ", archived_index);
            return false;
        }
        if (!check_link(record, before, error) || !follow_record(audit, record, error)) {
            g_prefix_error(error, "Record %zu (%s%s %d): ", archived_index,
                           record->kind == RECORD_DAY ? "" : record_kinds[record->kind],
                           record->kind == RECORD_DAY ? "day" : ", day", record->day);
            return false;
        }
        g_ptr_array_add(audit->records, record);
        before = record;
    }
    if (!before || before->kind != RECORD_EXPORT)
        return DIFFERS(
            error,
            "The archive does not end with the record of its export, so it has been cut short.");
    if (!json_equal(json_object_get(archive, "campaign"),
                    json_object_get(before->statement, "campaign")))
        return DIFFERS(error, "The archive's \"campaign\" is not the one that was signed.");
    return true;
}

static bool check_frame(json_t *archive, GError **error)
{
    if (!json_is_array(json_object_get(archive, "records")))
        return DIFFERS(error, "This is not a campaign's archive: it has no \"records\".");
    if (json_number_value(json_object_get(archive, "format")) != ARCHIVE_FORMAT)
        return DIFFERS(error,
                       "This version of Étape reads only archives of format %d. Use a newer one.",
                       ARCHIVE_FORMAT);
    g_auto(Form) form = form_open(archive);
    NODE_OBJECT(&form.root, "format", "campaign", "scenario", "records");
    node_require(&form.root, "scenario");
    return form_check(&form, error);
}

Audit *audit_archive(json_t *archive, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Audit) audit = ARENA_NEW(arena, Audit, 1);
    *audit = (Audit){
        .arena = arena,
        .document = json_object_get(archive, "scenario"),
        .records = arena_list(arena),
        .entries = arena_list(arena),
        .sheets = arena_list(arena),
        .keys = arena_table(arena),
        .standing = arena_table(arena),
        .rulings = arena_list(arena),
        .days = arena_list(arena),
    };
    return check_frame(archive, error) && check_records(audit, archive, error)
               ? g_steal_pointer(&audit)
               : nullptr;
}
