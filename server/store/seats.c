#include "server/store/seats.h"

#define SELECT_PLAYER "SELECT campaign, seat, epoch, name, email, caretaker, mail_epoch FROM seats"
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
    return rows ? read_player(rows_at(rows, 0)) : NULL;
}

static GPtrArray *read_players(Rows *found)
{
    g_autoptr(Rows) rows = found;
    if (!rows)
        return NULL;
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
    return EXECUTE(db, error,
                   "UPDATE seats SET epoch = $3, name = $4, email = $5, caretaker = $6,"
                   " mail_epoch = $7"
                   " WHERE campaign = $1 AND seat = $2",
                   V_TENURE(player->tenure), V_TEXT(player->name), V_TEXT(player->email),
                   V_BOOL(player->caretaker), V_INT(player->mail_epoch));
}

#define TOKEN_USES "ARRAY['access', 'invitation', 'device']"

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

bool store_find_token(Db *db, const TokenHash *hash, Grant *grant, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "SELECT campaign, coalesce(seat, -1), tokens.epoch,"
              " array_position(" TOKEN_USES ", use) - 1, expires_at"
              " FROM tokens LEFT JOIN seats USING (campaign, seat)"
              " WHERE hash = $1 AND (seat IS NULL OR seats.epoch = tokens.epoch)",
              V_ARRAY(hash->bytes));
    *grant = (Grant){0};
    if (rows && rows_count(rows) > 0) {
        Row row = rows_at(rows, 0);
        grant->tenure = read_tenure(&row);
        grant->use = (TokenUse)row_int(&row);
        grant->expires = row_time(&row);
    }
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
        return NULL;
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

bool store_revoke_key(Db *db, Tenure tenure, gint64 id, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error,
                                 "UPDATE keys SET revoked_at = now() WHERE campaign = $1"
                                 " AND seat = $2 AND epoch = $3 AND id = $4 AND revoked_at IS NULL"
                                 " RETURNING true",
                                 V_TENURE(tenure), V_INT(id));
    if (rows && rows_count(rows) == 0)
        return FAIL(error, PROBLEM_NOT_FOUND, "The seat holds no such key.");
    return rows;
}
