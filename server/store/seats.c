#include "server/store/seats.h"

#include "server/store/grant.h"

#define SELECT_PLAYER                                                                              \
    "SELECT campaign, seat, epoch, name, email, caretaker, mail_epoch, missed, stood_in,"          \
    " away_from, away_until, concedes FROM seats"
#define V_TENURE(tenure) V_INT((tenure).campaign), V_INT((tenure).seat), V_INT((tenure).epoch)

void player_free(Player *player)
{
    g_free(player->name);
    g_free(player->email);
    g_free(player);
}

static Tenure read_tenure(Row *row)
{
    Tenure tenure = {.campaign = row_int(row)};
    tenure.seat = (SeatId)row_int(row);
    tenure.epoch = (int)row_int(row);
    return tenure;
}

static Player *read_player(Row row)
{
    Player *player = g_new0(Player, 1);
    player->tenure = read_tenure(&row);
    player->name = row_text(&row);
    player->email = row_text(&row);
    player->caretaker = row_int(&row);
    player->mail_epoch = (int)row_int(&row);
    player->missed = (int)row_int(&row);
    player->stood_in = row_int(&row);
    player->away_from = (int)row_int(&row);
    player->away_until = (int)row_int(&row);
    player->concedes = row_int(&row);
    return player;
}

bool store_add_seats(Db *db, gint64 campaign, int count, GError **error)
{
    return EXECUTE(db, error,
                   "INSERT INTO seats (campaign, seat) SELECT $1, generate_series(0, $2 - 1)",
                   V_INT(campaign), V_INT(count));
}

Player *store_lock_player(Db *db, gint64 campaign, SeatId seat, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, SELECT_PLAYER " WHERE campaign = $1 AND seat = $2 FOR NO KEY UPDATE",
              V_INT(campaign), V_INT(seat));
    return rows ? read_player(rows_at(rows, 0)) : nullptr;
}

static GPtrArray *read_players(Rows *found)
{
    g_autoptr(Rows) rows = found;
    if (!rows)
        return nullptr;
    GPtrArray *players = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);
    for (int i = 0; i < rows_count(rows); i++)
        g_ptr_array_add(players, read_player(rows_at(rows, i)));
    return players;
}

GPtrArray *store_list_players(Db *db, gint64 campaign, GError **error)
{
    return read_players(
        QUERY(db, error, SELECT_PLAYER " WHERE campaign = $1 ORDER BY seat", V_INT(campaign)));
}

GPtrArray *store_find_players(Db *db, const char *email, GError **error)
{
    return read_players(QUERY(db, error,
                              SELECT_PLAYER
                              " WHERE lower(email) = lower($1) ORDER BY"
                              " (SELECT status = 'finished' FROM campaigns WHERE id = campaign),"
                              " campaign DESC, seat",
                              V_TEXT(email)));
}

bool store_save_player(Db *db, const Player *player, GError **error)
{
    return EXECUTE(
        db, error,
        "UPDATE seats SET epoch = $3, name = $4, email = $5, caretaker = $6,"
        " mail_epoch = $7, missed = $8, stood_in = $9, away_from = $10, away_until = $11,"
        " concedes = $12"
        " WHERE campaign = $1 AND seat = $2",
        V_TENURE(player->tenure), V_TEXT(player->name), V_TEXT(player->email),
        V_BOOL(player->caretaker), V_INT(player->mail_epoch), V_INT(player->missed),
        V_BOOL(player->stood_in), V_INT(player->away_from), V_INT(player->away_until),
        V_BOOL(player->concedes));
}

bool store_note_attendance(Db *db, gint64 campaign, const json_t *missed, const json_t *stood_in,
                           GError **error)
{
    g_autofree char *missed_text = json_dumps(missed, JSON_COMPACT);
    g_autofree char *stood_in_text = json_dumps(stood_in, JSON_COMPACT);
    return EXECUTE(
        db, error,
        "UPDATE seats SET missed = missed + (seat = ANY (absent))::int, stood_in = seat = ANY "
        "(covered)"
        " FROM (SELECT translate($2, '[]', '{}')::int[] AS absent,"
        "  translate($3, '[]', '{}')::int[] AS covered) AS given"
        " WHERE campaign = $1 AND (seat = ANY (absent) OR stood_in <> (seat = ANY (covered)))",
        V_INT(campaign), V_TEXT(missed_text), V_TEXT(stood_in_text));
}

json_t *store_survey_seats(Db *db, gint64 campaign, int day, GError **error)
{
    return rows_json(
        QUERY(db, error,
              "SELECT json_agg(json_build_object("
              " 'joined', EXISTS (SELECT FROM keys WHERE (campaign, seat, epoch)"
              "   = ($1, seats.seat, seats.epoch) AND revoked_at IS NULL),"
              " 'sheet', (SELECT json_build_object('revision', revision, 'origin', origin, "
              "'ready', ready,"
              "    'refused', json_array_length(errors::json))"
              "   FROM sheets WHERE (campaign, day, seat) = ($1, $2, seats.seat) AND NOT superseded"
              "   ORDER BY id DESC LIMIT 1),"
              " 'mail_error', (SELECT last_error FROM outbox WHERE (campaign, seat, mail_epoch)"
              "   = ($1, seats.seat, seats.mail_epoch) AND attempts > 0 ORDER BY id DESC LIMIT 1))"
              " ORDER BY seat)::text FROM seats WHERE campaign = $1",
              V_INT(campaign), V_INT(day)));
}

bool store_add_tokens(Db *db, Grant first, const TokenHash *hashes, int count, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(list, g_bytes_new_static(&hashes[i], sizeof hashes[i]));
    return EXECUTE(db, error,
                   "INSERT INTO tokens (hash, campaign, seat, epoch, use, expires_at)"
                   " SELECT hash, $1, nullif($2 + place - 1, -1), $3, (" TOKEN_USES ")[$4 + 1],"
                   " nullif($5, 'epoch') FROM unnest($6) WITH ORDINALITY AS given (hash, place)",
                   V_TENURE(first.tenure), V_INT(first.use), V_TIME(first.expires),
                   V_BYTES_LIST(list));
}

Grant grant_read(Row *row)
{
    Grant grant = {.tenure = read_tenure(row)};
    grant.use = (TokenUse)row_int(row);
    grant.expires = row_time(row);
    grant.fogged = row_int(row);
    return grant;
}

bool store_find_token(Db *db, const TokenHash *hash, Grant *grant, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error, SELECT_GRANT, V_ARRAY(hash->bytes));
    Row row = rows_at(rows, 0);
    *grant = rows && rows_count(rows) > 0 ? grant_read(&row) : (Grant){};
    return rows;
}

bool store_remove_token(Db *db, const TokenHash *hash, bool *found, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, "DELETE FROM tokens WHERE hash = $1 RETURNING true", V_ARRAY(hash->bytes));
    *found = rows && rows_count(rows) > 0;
    return rows;
}

static void enrolled_key_free(void *key)
{
    g_free(((EnrolledKey *)key)->comment);
    g_free(key);
}

GPtrArray *store_list_keys(Db *db, Tenure tenure, GError **error)
{
    g_autoptr(Rows) rows = QUERY(
        db, error,
        "SELECT id, public_key, comment, enrolled_at FROM keys"
        " WHERE campaign = $1 AND seat = $2 AND epoch = $3 AND revoked_at IS NULL ORDER BY id",
        V_TENURE(tenure));
    if (!rows)
        return nullptr;
    GPtrArray *keys = g_ptr_array_new_with_free_func(enrolled_key_free);
    for (int i = 0; i < rows_count(rows); i++) {
        Row row = rows_at(rows, i);
        EnrolledKey *key = g_new(EnrolledKey, 1);
        key->id = row_int(&row);
        row_array(&row, key->key.bytes, sizeof key->key.bytes);
        key->comment = row_text(&row);
        key->enrolled_at = row_time(&row);
        g_ptr_array_add(keys, key);
    }
    return keys;
}

bool store_add_key(Db *db, Tenure tenure, const PublicKey *key, const char *comment, bool *added,
                   GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "INSERT INTO keys (campaign, seat, epoch, public_key, comment)"
              " VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING true",
              V_TENURE(tenure), V_ARRAY(key->bytes), V_TEXT(comment));
    *added = rows && rows_count(rows) > 0;
    return rows;
}

bool store_revoke_key(Db *db, Tenure tenure, gint64 id, PublicKey *key, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error,
                                 "UPDATE keys SET revoked_at = now() WHERE campaign = $1"
                                 " AND seat = $2 AND epoch = $3 AND id = $4 AND revoked_at IS NULL"
                                 " RETURNING public_key",
                                 V_TENURE(tenure), V_INT(id));
    if (rows && rows_count(rows) == 0)
        return FAIL(error, PROBLEM_NOT_FOUND, "The seat holds no such key.");
    Row row = rows_at(rows, 0);
    if (rows)
        row_array(&row, key->bytes, sizeof key->bytes);
    return rows;
}
