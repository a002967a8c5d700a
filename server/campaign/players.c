#include "server/campaign/players.h"

#include "rules/core/words.h"

enum { KEYS_MAX = 50, COMMENT_LETTERS_MAX = 100 };

Player *player_lock(Visit *visit, const char *id, GError **error)
{
    SeatId seat = visit_find_seat(visit, id, error);
    if (seat == NONE || !db_begin(visit->db, error))
        return NULL;
    g_autoptr(Player) player = store_lock_player(visit->db, visit->campaign->id, seat, error);
    if (player && visit->role == ROLE_SEAT && player->tenure.epoch != visit->tenure.epoch)
        return FAIL_NULL(error, PROBLEM_UNAUTHENTICATED, "This token has been revoked.");
    return g_steal_pointer(&player);
}

static json_t *describe_key(const EnrolledKey *key)
{
    g_autofree char *line = public_key_line(&key->key);
    g_autofree char *fingerprint = public_key_fingerprint(&key->key);
    return json_pack("{sI ss ss ss ss}", "id", key->id, "key", line, "fingerprint", fingerprint,
                     "comment", key->comment, "enrolled_at", instant_text(key->enrolled_at).text);
}

json_t *player_describe(Visit *visit, const char *seat, GError **error)
{
    g_autoptr(Player) player = player_lock(visit, seat, error);
    g_autoptr(GPtrArray) keys = player ? store_list_keys(visit->db, player->tenure, error) : NULL;
    if (!keys || !db_commit(visit->db, error))
        return NULL;
    json_t *list = json_array();
    EACH (const EnrolledKey, key, keys)
        json_array_append_new(list, describe_key(key));
    const Seat *place = &visit->scenario->seats[player->tenure.seat];
    return json_pack("{ss ss ss ss? sb so}", "id", place->id, "side",
                     visit->scenario->sides[place->side].id, "name",
                     player->name ? player->name : place->name, "email", player->email, "caretaker",
                     player->caretaker, "keys", list);
}

bool player_revoke_key(Visit *visit, const char *seat, gint64 key, GError **error)
{
    g_autoptr(Player) player = player_lock(visit, seat, error);
    return player && store_revoke_key(visit->db, player->tenure, key, error) &&
           db_commit(visit->db, error);
}

json_t *player_enrol_key(Visit *visit, const char *seat, GBytes *line, GError **error)
{
    g_autoptr(Player) player =
        visit_require(visit, ROLE_SEAT, error) ? player_lock(visit, seat, error) : NULL;
    g_autofree char *text = player ? text_decode(line, "The key", error) : NULL;
    g_autofree char *comment = NULL;
    PublicKey key;
    if (!text || !public_key_parse(text, &key, &comment, error))
        return NULL;
    if (g_utf8_strlen(comment, -1) > COMMENT_LETTERS_MAX)
        *g_utf8_offset_to_pointer(comment, COMMENT_LETTERS_MAX) = '\0';
    g_autoptr(Arena) scratch = arena_new();
    if (!store_add_key(visit->db, player->tenure, &key, words_tidy(scratch, comment), error))
        return NULL;
    g_autoptr(GPtrArray) keys = store_list_keys(visit->db, player->tenure, error);
    if (keys && keys->len > KEYS_MAX)
        return FAIL_NULL(error, PROBLEM_CONFLICT, "The limit is %d keys a seat. Revoke one first.",
                         KEYS_MAX);
    if (!keys || !db_commit(visit->db, error))
        return NULL;
    EACH (const EnrolledKey, enrolled, keys)
        if (memcmp(&enrolled->key, &key, sizeof key) == 0)
            return describe_key(enrolled);
    g_assert_not_reached();
}

/* A field that is given replaces the text, and one that is null clears it. */
static void change_text(const Node *root, const char *key, char **text)
{
    if (!json_object_get(root->json, key))
        return;
    g_free(*text);
    *text = g_strdup(node_name(root, key, NULL));
}

static void apply_changes(Player *player, const Node *root)
{
    if (!NODE_OBJECT(root, "name", "email", "caretaker"))
        return;
    change_text(root, "name", &player->name);
    change_text(root, "email", &player->email);
    if (player->email &&
        !g_regex_match_simple("^[^][ @<>(),;:\"\\\\]+@[^][ @<>(),;:\"\\\\]+$", player->email, 0, 0))
        node_fault(root, "email", "\"%s\" is not one address such as name@example.org.",
                   player->email);
    player->caretaker = node_switch(root, "caretaker", player->caretaker);
}

bool player_change(Visit *visit, const char *seat, json_t *changes, GError **error)
{
    g_autoptr(Player) player =
        visit_require(visit, ROLE_GM, error) ? player_lock(visit, seat, error) : NULL;
    if (!player)
        return false;
    g_auto(Form) form = form_open(changes);
    apply_changes(player, &form.root);
    return form_check(&form, error) && store_save_player(visit->db, player, error) &&
           db_commit(visit->db, error);
}
