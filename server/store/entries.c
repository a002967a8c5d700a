#include "server/store/entries.h"

#include "rules/core/words.h"

#define AS_A_LIST "SELECT coalesce(json_agg(body::json ORDER BY id), '[]')::text FROM "
#define ANY_READER "*"

enum { MESSAGES_MAX = 1000 };

bool store_add_entries(Db *db, gint64 campaign, int record, const json_t *entries, bool superseded,
                       GError **error)
{
    if (json_array_size(entries) == 0)
        return true;
    g_autofree char *text = json_dumps(entries, JSON_COMPACT);
    return EXECUTE(
        db, error,
        "WITH added AS (INSERT INTO entries"
        " (campaign, record, superseded, body, kind, day, due, readers, fleeting, amends)"
        " SELECT $1, $2, $4, body::text, kind, day, coalesce(due, day), coalesce(\"to\", '{}'),"
        "  fleeting IS TRUE, changes IS NOT NULL OR withdraws IS NOT NULL"
        " FROM json_array_elements($3::json) WITH ORDINALITY AS given (body, place),"
        "  json_to_record(body) AS fields (kind text, day int, due int, \"to\" text[],"
        "   fleeting boolean, changes json, withdraws int) ORDER BY place"
        " RETURNING id, due, readers)"
        " INSERT INTO readings SELECT DISTINCT $1, reader, due, $2, id"
        " FROM added, unnest(readers || ARRAY['" ANY_READER "']) AS reader"
        " WHERE readers <> '{}' AND reader IS NOT NULL",
        V_INT(campaign), V_INT(record), V_TEXT(text), V_BOOL(superseded));
}

json_t *store_entries_of_today(Db *db, const Campaign *campaign, const char *kind, GError **error)
{
    return rows_json(
        QUERY(db, error,
              AS_A_LIST "entries WHERE campaign = $1 AND due = $2 AND NOT superseded AND kind = $3",
              V_INT(campaign->id), V_INT(campaign->day), V_TEXT(kind)));
}

/* OFFSET 0 holds the planner to the primary keys, even while it takes the tables for small ones. */
json_t *store_entries_for(Db *db, const Campaign *campaign, const json_t *readers, int first,
                          int last, GError **error)
{
    g_autoptr(GString) lines = g_string_new(readers ? nullptr : ANY_READER);
    for (size_t i = 0; i < json_array_size(readers); i++)
        WORDS_APPEND(lines, i > 0 ? "\n" : "", json_string_value(json_array_get(readers, i)));
    g_autoptr(Rows) rows = QUERY(
        db, error,
        "SELECT body FROM (SELECT DISTINCT record, id FROM string_to_table($5, E'\\n') AS name,"
        "  LATERAL (SELECT record, id FROM readings WHERE campaign = $1 AND reader = name"
        "   AND due BETWEEN $3 AND $4 OFFSET 0) AS own) AS found,"
        " LATERAL (SELECT body, superseded, day, due FROM entries"
        "  WHERE (campaign, record, id) = ($1, found.record, found.id) OFFSET 0) AS entry"
        " WHERE NOT superseded AND (due < $2 OR day = due)"
        " ORDER BY id DESC LIMIT $6",
        V_INT(campaign->id), V_INT(campaign->day), V_INT(first), V_INT(last), V_TEXT(lines->str),
        V_INT(MESSAGES_MAX));
    json_t *entries = rows ? json_array() : nullptr;
    for (int i = rows ? rows_count(rows) : 0; i-- > 0;)
        json_array_append_new(entries, row_json((Row[]){rows_at(rows, i)}));
    return entries;
}

json_t *store_list_rulings(Db *db, gint64 campaign, GError **error)
{
    return rows_json(QUERY(
        db, error,
        AS_A_LIST "(SELECT id, body::jsonb || jsonb_build_object('superseded', superseded) AS body"
                  " FROM entries WHERE campaign = $1 AND kind = 'ruling') AS marked",
        V_INT(campaign)));
}

json_t *store_list_entries(Db *db, gint64 campaign, int first, GError **error)
{
    return rows_json(QUERY(db, error,
                           AS_A_LIST
                           "(SELECT id, json_build_array(record, body::json) AS body FROM entries"
                           " WHERE campaign = $1 AND record >= $2) AS numbered",
                           V_INT(campaign), V_INT(first)));
}

bool store_count_rulings(Db *db, gint64 campaign, gint64 *count, GError **error)
{
    return rows_number(QUERY(db, error,
                             "SELECT count(*) FROM entries WHERE campaign = $1 AND kind = 'ruling'",
                             V_INT(campaign)),
                       count);
}

bool store_count_letters(Db *db, const Campaign *campaign, const char *reader, gint64 *count,
                         GError **error)
{
    return rows_number(
        QUERY(db, error,
              "SELECT count(*) FROM readings WHERE campaign = $1 AND reader = $3 AND due = $2"
              " AND (SELECT kind = 'letter' AND NOT superseded FROM entries"
              "  WHERE (campaign, record, id) = ($1, readings.record, readings.id))",
              V_INT(campaign->id), V_INT(campaign->day), V_TEXT(reader)),
        count);
}

bool store_supersede_ruling(Db *db, gint64 campaign, int number, GError **error)
{
    return EXECUTE(db, error,
                   "UPDATE entries SET superseded = true WHERE campaign = $1 AND kind = 'ruling'"
                   " AND (body::json ->> 'number')::int = $2",
                   V_INT(campaign), V_INT(number));
}
