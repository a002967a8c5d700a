/* The part of an audit that checks a record's entries and sheets, and keeps track of which stand.
 */
#include "server/record/audit.h"

#include "rules/core/sheet.h"
#include "rules/core/words.h"
#include "server/base/text.h"
#include "server/record/entry.h"
#include "server/render/fields.h"

static bool check_count(const AuditedRecord *record, const char *list, GError **error)
{
    size_t held = json_array_size(json_object_get(record->archived, list));
    size_t signed_for = json_array_size(json_object_get(record->statement, list));
    return held == signed_for ||
           DIFFERS(error, "it has %zu %s, but was signed with %zu.", held, list, signed_for);
}

static bool was_signed(const AuditedRecord *record, const char *list, size_t index, Digest digest)
{
    return digest_is(digest, json_array_get(json_object_get(record->statement, list), index));
}

static const char *key_name(const Audit *audit, const char *seat, json_int_t epoch, const char *key)
{
    return arena_printf(audit->arena, "%s %d %s", key ? key : "", (int)epoch, seat ? seat : "");
}

static void note_entry(Audit *audit, AuditedEntry *kept)
{
    const json_t *entry = kept->entry;
    if (field_is(entry, "kind", ENTRY_KEY))
        g_hash_table_add(audit->keys,
                         (char *)key_name(audit, field_text(entry, "seat"),
                                          field_number(entry, "epoch"), field_text(entry, "key")));
    if (!field_is(entry, "kind", ENTRY_RULING))
        return;
    json_int_t withdrawn = field_number(entry, "withdraws");
    if (withdrawn >= 1 && withdrawn <= audit->rulings->len)
        ((AuditedEntry *)audit->rulings->pdata[withdrawn - 1])->superseded = true;
    g_ptr_array_add(audit->rulings, kept);
}

bool audit_entries(Audit *audit, const AuditedRecord *record, GError **error)
{
    if (!check_count(record, "entries", error))
        return false;
    EACH_ITEM (entry, record->archived, "entries") {
        bool is_ruling = field_is(entry, "kind", ENTRY_RULING);
        if (!was_signed(record, "entries", entry_index, digest_json(entry)))
            return is_ruling
                       ? DIFFERS(error, "ruling %u is not as it was signed.",
                                 audit->rulings->len + 1)
                       : DIFFERS(error, "its entry %zu is not as it was signed.", entry_index + 1);
        AuditedEntry kept = {entry, .record = (int)audit->records->len};
        AuditedEntry *copy = ARENA_COPY(audit->arena, &kept, 1);
        g_ptr_array_add(audit->entries, copy);
        note_entry(audit, copy);
    }
    return true;
}

static const char *standing_key(Arena *arena, int day, SeatId seat)
{
    return arena_printf(arena, "%d %d", day, seat);
}

const FiledSheet *audit_standing_sheet(const Audit *audit, int day, SeatId seat)
{
    g_autoptr(Arena) scratch = arena_new();
    return g_hash_table_lookup(audit->standing, standing_key(scratch, day, seat));
}

static void let_stand(const Audit *audit, FiledSheet *sheet)
{
    g_hash_table_insert(audit->standing,
                        (char *)standing_key(audit->arena, sheet->day, sheet->tenure.seat), sheet);
}

static bool check_signature(const Audit *audit, const FiledSheet *sheet, GError **error)
{
    GByteArray *joined = g_bytes_unref_to_array(g_bytes_ref(sheet->body));
    g_byte_array_append(joined, g_bytes_get_data(sheet->signature, nullptr),
                        g_bytes_get_size(sheet->signature));
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(joined);
    g_auto(Signed) document = {};
    if (!sshsig_verify(bytes, NAMESPACE_ORDERS, &document, nullptr) ||
        !g_bytes_equal(document.message, sheet->body))
        return DIFFERS(error, "does not match its player's signature.");
    g_autofree char *key = public_key_line(&document.signer);
    const char *seat = audit->opening->scenario->seats[sheet->tenure.seat].id;
    return g_hash_table_contains(audit->keys, key_name(audit, seat, sheet->tenure.epoch, key)) ||
           DIFFERS(error, "is signed with a key that the seat had not enrolled.");
}

/* A player's signature is good only for the campaign, seat, day and revision that it covers. */
static bool check_header(const Audit *audit, const AuditedRecord *record, const FiledSheet *filed,
                         GError **error)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autofree char *text = text_decode(filed->body, "", nullptr);
    const Sheet *sheet = text ? sheet_read(scratch, text, nullptr) : nullptr;
    const char *campaign = field_text(record->statement, "campaign");
    if (!sheet || !campaign ||
        !g_str_equal(words_fold(scratch, sheet->campaign), words_fold(scratch, campaign)) ||
        scenario_find_seat(audit->opening->scenario, sheet->seat) != filed->tenure.seat ||
        sheet->day != filed->day || sheet->revision != filed->revision)
        return DIFFERS(error, "has the header of another sheet.");
    if (filed->day < audit->open_day)
        return DIFFERS(error, "was filed after its day had been resolved.");
    const FiledSheet *before = audit_standing_sheet(audit, filed->day, filed->tenure.seat);
    if (before && filed_sheet_is_players(before) && filed_sheet_is_players(filed) &&
        before->tenure.epoch == filed->tenure.epoch && before->revision >= filed->revision)
        return DIFFERS(error, "takes the place of revision %d.", before->revision);
    return true;
}

bool audit_sheets(Audit *audit, const AuditedRecord *record, GError **error)
{
    if (!check_count(record, "sheets", error))
        return false;
    const Scenario *scenario = audit->opening->scenario;
    EACH_ITEM (archived, record->archived, "sheets") {
        FiledSheet *sheet = filed_sheet_restore(archived, scenario);
        if (!sheet)
            return DIFFERS(error, "its sheet %zu is damaged.", archived_index + 1);
        g_ptr_array_add(audit->sheets,
                        arena_own(audit->arena, sheet, (GDestroyNotify)filed_sheet_free));
        sheet->record = (int)audit->records->len;
        if ((g_str_equal(sheet->origin, ORIGIN_SIGNATURE) &&
             !check_signature(audit, sheet, error)) ||
            !(was_signed(record, "sheets", archived_index, sheet->digest) ||
              DIFFERS(error, "is not as the server signed it.")) ||
            !check_header(audit, record, sheet, error)) {
            g_prefix_error(error, "the sheet of seat %s for day %d, revision %d, ",
                           scenario->seats[sheet->tenure.seat].id, sheet->day, sheet->revision);
            return false;
        }
        let_stand(audit, sheet);
    }
    return true;
}

void audit_supersede(Audit *audit, const AuditedRecord *record)
{
    bool later = record->kind == RECORD_ROLLBACK;
    EACH (AuditedEntry, kept, audit->entries)
        kept->superseded |= !entry_outlasts(kept->entry, record->day, later);
    g_hash_table_remove_all(audit->standing);
    EACH (FiledSheet, sheet, audit->sheets) {
        sheet->superseded |= !filed_sheet_outlasts(sheet, record->day, later);
        if (!sheet->superseded && sheet->day >= record->day)
            let_stand(audit, sheet);
    }
    EACH (AuditedRecord, day, audit->days)
        day->superseded = day->day >= record->day;
    g_ptr_array_set_size(audit->days, record->day);
}
