/* `etape verify`: checks an archive, and says what was checked and what must still be taken on
 * trust. */
#include "server/base/text.h"
#include "server/cli/commands.h"
#include "server/record/audit.h"
#include "server/render/fields.h"

enum { EXIT_NOT_REPLAYED = 3 };

static int count_sheets(const Audit *audit, const char *origin)
{
    int count = 0;
    EACH (const FiledSheet, sheet, audit->sheets)
        count += g_str_equal(sheet->origin, origin);
    return count;
}

static void print_findings(const Audit *audit)
{
    int rolls = 0;
    int reopenings = 0;
    EACH (const AuditedRecord, record, audit->records) {
        g_autofree char *key = public_key_fingerprint(&record->signer);
        if (record->kind == RECORD_OPENING || record->kind == RECORD_IMPORT)
            printf("From here the server's key is %s\n", key);
        if (record->kind != RECORD_EXPORT)
            printf("  %-9s %4d  %s%s\n", record_kinds[record->kind], record->day,
                   digest_hex(record->hash).text, record->superseded ? " void" : "");
        rolls += (int)json_array_size(json_object_get(record->archived, "rolls"));
        reopenings += record->kind == RECORD_ROLLBACK || record->kind == RECORD_REOPENING;
    }
    printf("Days replayed: %d. Rolls: %d. Rulings: %u. Days opened again: %d.\n"
           "Sheets signed by players: %d. On the server's word: %d replies by mail, %d by the GM, "
           "%d by the caretaker.\n",
           audit->replayed, rolls, audit->rulings->len, reopenings,
           count_sheets(audit, ORIGIN_SIGNATURE), count_sheets(audit, ORIGIN_REPLY),
           count_sheets(audit, ORIGIN_GM), count_sheets(audit, ORIGIN_CARETAKER));
}

static bool check_holds_record(const Audit *audit, const char *hash, GError **error)
{
    EACH (const AuditedRecord, record, audit->records)
        if (g_ascii_strcasecmp(digest_hex(record->hash).text, hash) == 0)
            return true;
    return FAIL(error, PROBLEM_INVALID,
                "No record in the archive has the hash %s. If a report gave you that, history has "
                "been rewritten.",
                hash);
}

static bool check_replayed(const Audit *audit, GError **error)
{
    if (!audit->unreplayed)
        return true;
    const RuleSystem *rules = audit->opening->scenario->rules;
    g_set_error(
        error, EXIT_STATUS, EXIT_NOT_REPLAYED,
        "Every signature, commitment and roll holds, and nothing suggests forgery. But from day %d "
        "on, the days were not replayed: "
        "they were played under version %d of the %s rules, and this program has version %d. To "
        "replay them, use a release with that version.",
        audit->unreplayed->day,
        (int)field_number(json_object_get(audit->unreplayed->statement, "rules"), "version"),
        rules->name, rules->version);
    return false;
}

bool command_verify(int argc, char **argv, GError **error)
{
    g_autofree char *hash = nullptr;
    const GOptionEntry entries[] = {
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &hash,
         "A record's hash, from a report, that must be in it", "HASH"},
        G_OPTION_ENTRY_NULL,
    };
    if (!command_parse(&argc, &argv, "ARCHIVE",
                       "Checks an archive's signatures and dice, and plays every day again.",
                       entries, 1, error))
        return false;
    if (hash && !g_regex_match_simple("^[[:xdigit:]]{64}$", g_strstrip(hash), 0, 0))
        return FAIL(error, PROBLEM_INVALID,
                    "--record needs the whole hash, which is 64 digits and letters from a to f.");
    g_autoptr(GBytes) bytes =
        command_read_file(argv[1], ARCHIVE_BYTES_MAX, ARCHIVE_TOO_LARGE, error);
    g_autoptr(json_t) archive = bytes ? text_parse_json(bytes, argv[1], error) : nullptr;
    g_autoptr(Audit) audit = archive ? audit_archive(archive, error) : nullptr;
    if (!audit || (hash && !check_holds_record(audit, hash, error)))
        return false;
    print_findings(audit);
    if (!check_replayed(audit, error))
        return false;
    puts(hash ? "All holds, and your record is in it."
              : "All holds. To be sure that this is the campaign you played, find the hash from "
                "your last report above.");
    return true;
}
