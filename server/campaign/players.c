#include "server/campaign/players.h"

#include "rules/core/words.h"
#include "server/campaign/journal.h"
#include "server/store/outbox.h"

enum { KEYS_MAX = 50, COMMENT_LETTERS_MAX = 100 };

Player *player_lock(Visit *visit, const char *seat, GError **error)
{
    SeatId id = visit_find_seat(visit, seat, error);
    if (id == NONE || !visit_lock(visit, LOCK_SHARED, error))
        return nullptr;
    g_autoptr(Player) player = store_lock_player(visit->db, visit->campaign->id, id, error);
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
    g_autoptr(GPtrArray) keys =
        player ? store_list_keys(visit->db, player->tenure, error) : nullptr;
    if (!keys || !db_commit(visit->db, error))
        return nullptr;
    json_t *list = json_array();
    EACH (const EnrolledKey, key, keys)
        json_array_append_new(list, describe_key(key));
    const Seat *place = &visit->scenario->seats[player->tenure.seat];
    return json_pack(
        "{ss ss ss ss? sb so si so? sb}", "id", place->id, "side",
        visit->scenario->sides[place->side].id, "name", player->name ? player->name : place->name,
        "email", player->email, "caretaker", player->caretaker, "keys", list, "missed",
        player->missed, "away",
        player->away_until >= visit->campaign->day
            ? json_pack("{si si}", "from", player->away_from, "until", player->away_until)
            : nullptr,
        "concedes", player->concedes);
}

/* A key's comment stays off the record, since it is often an address. */
static bool record_key(Visit *visit, const char *kind, const Player *player, const PublicKey *key,
                       GError **error)
{
    g_autofree char *line = public_key_line(key);
    return journal_add(visit,
                       journal_entry(visit, kind,
                                     json_pack("{ss si ss}", "seat",
                                               visit->scenario->seats[player->tenure.seat].id,
                                               "epoch", player->tenure.epoch, "key", line)),
                       error);
}

bool player_revoke_key(Visit *visit, const char *seat, gint64 key, GError **error)
{
    g_autoptr(Player) player = player_lock(visit, seat, error);
    PublicKey revoked;
    return player && store_revoke_key(visit->db, player->tenure, key, &revoked, error) &&
           record_key(visit, "revocation", player, &revoked, error) &&
           journal_announce(visit, "revoked a player's key", error) && db_commit(visit->db, error);
}

json_t *player_enrol_key(Visit *visit, const char *seat, GBytes *line, GError **error)
{
    g_autoptr(Player) player =
        visit_require(visit, ROLE_SEAT, error) ? player_lock(visit, seat, error) : nullptr;
    g_autofree char *text = player ? text_decode(line, "The key", error) : nullptr;
    g_autofree char *comment = nullptr;
    PublicKey key;
    if (!text || !public_key_parse(text, &key, &comment, error))
        return nullptr;
    if (g_utf8_strlen(comment, -1) > COMMENT_LETTERS_MAX)
        *g_utf8_offset_to_pointer(comment, COMMENT_LETTERS_MAX) = '\0';
    g_autoptr(Arena) scratch = arena_new();
    bool added = false;
    if (!store_add_key(visit->db, player->tenure, &key, words_tidy(scratch, comment), &added,
                       error))
        return nullptr;
    g_autoptr(GPtrArray) keys = store_list_keys(visit->db, player->tenure, error);
    if (!keys)
        return nullptr;
    if (keys->len > KEYS_MAX)
        return FAIL_NULL(error, PROBLEM_CONFLICT, "The limit is %d keys a seat. Revoke one first.",
                         KEYS_MAX);
    g_autoptr(json_t) description = nullptr;
    EACH (const EnrolledKey, enrolled, keys)
        if (memcmp(&enrolled->key, &key, sizeof key) == 0)
            description = describe_key(enrolled);
    if (added && !(record_key(visit, ENTRY_KEY, player, &key, error) &&
                   store_queue_for_seat(visit->db, player->tenure, MAIL_KEY, visit->campaign->day,
                                        description, error)))
        return nullptr;
    return db_commit(visit->db, error) ? g_steal_pointer(&description) : nullptr;
}

void player_read_details(Player *player, const Node *root)
{
    if (json_object_get(root->json, "name")) {
        g_free(player->name);
        player->name = g_strdup(node_name(root, "name", nullptr));
    }
    form_read_email(root, "email", &player->email);
    player->caretaker = node_switch(root, "caretaker", player->caretaker);

    Node away = node_field(root, "away");
    if (json_object_get(root->json, "away"))
        player->away_from = player->away_until = 0;
    if (away.json && NODE_OBJECT(&away, "from", "until") && node_require(&away, "from") &&
        node_require(&away, "until")) {
        player->away_from = node_number(&away, "from", 1, DAYS_MAX, 1);
        player->away_until = node_number(&away, "until", player->away_from, DAYS_MAX, 0);
    }
}

static bool has_moved(const Player *player, const char *before)
{
    return g_ascii_strcasecmp(before ? before : "", player->email ? player->email : "") != 0;
}

/* The old address is told, so that a seat's mail cannot be diverted behind its player's back. */
bool player_save(Visit *visit, Player *player, const char *before, GError **error)
{
    const Campaign *campaign = visit->campaign;
    bool moved = has_moved(player, before);
    player->mail_epoch += moved;
    return store_save_player(visit->db, player, error) &&
           (!moved || (store_queue_notice(visit->db, campaign, before,
                                          "The GM has changed the address for your seat. No more "
                                          "of its mail will come here.",
                                          error) &&
                       store_queue_for_seat(visit->db, player->tenure, MAIL_INVITATION,
                                            campaign->day - 1, nullptr, error)));
}

bool player_change(Visit *visit, const char *seat, json_t *changes, GError **error)
{
    bool only_away = json_object_size(changes) == 1 && json_object_get(changes, "away");
    g_autoptr(Player) player = only_away || visit_require(visit, ROLE_GM, error)
                                   ? player_lock(visit, seat, error)
                                   : nullptr;
    if (!player)
        return false;
    g_autofree char *before = g_strdup(player->email);
    Player was = *player;
    g_auto(Form) form = form_open(changes);
    NODE_OBJECT(&form.root, "name", "email", "caretaker", "away");
    player_read_details(player, &form.root);

    const char *deed = nullptr;
    if (has_moved(player, before))
        deed = "changed where the mail goes for";
    else if (player->caretaker != was.caretaker || player->away_from != was.away_from ||
             player->away_until != was.away_until)
        deed = "changed when the caretaker plays for";
    return form_check(&form, error) && player_save(visit, player, before, error) &&
           (!deed ||
            journal_announce(visit,
                             arena_printf(form.root.arena, "%s %s", deed,
                                          visit->scenario->seats[player->tenure.seat].name),
                             error)) &&
           db_commit(visit->db, error);
}
