#include "server/campaign/access.h"

#include "server/base/text.h"
#include "server/campaign/journal.h"
#include "server/campaign/players.h"
#include "server/store/outbox.h"

bool access_issue(Db *db, Grant first, Token *tokens, int count, GError **error)
{
    g_autofree TokenHash *hashes = g_new(TokenHash, count);
    for (int i = 0; i < count; i++) {
        tokens[i] = token_new();
        hashes[i] = token_hash(tokens[i].text);
    }
    return store_add_tokens(db, first, hashes, count, error);
}

json_t *access_link(const Service *service, const Token *code)
{
    return json_sprintf("%s/invite/%s", service->public_url, code->text);
}

static bool record_epoch(Visit *visit, const char *kind, const Player *player, GError **error)
{
    return journal_add(
        visit,
        journal_entry(visit, kind,
                      json_pack("{ss si}", "seat", visit->scenario->seats[player->tenure.seat].id,
                                "epoch", player->tenure.epoch)),
        error);
}

json_t *access_replace_player(Visit *visit, const char *seat, json_t *details, GError **error)
{
    g_autoptr(Player) old =
        visit_require(visit, ROLE_GM, error) ? player_lock(visit, seat, error) : nullptr;
    if (!old)
        return nullptr;
    g_autoptr(Player) newcomer = g_new(Player, 1);
    *newcomer =
        (Player){old->tenure, .caretaker = old->caretaker, .mail_epoch = old->mail_epoch + 1};
    newcomer->tenure.epoch++;
    g_auto(Form) form = form_open(details);
    NODE_OBJECT(&form.root, "name", "email");
    player_read_details(newcomer, &form.root);

    const char *command = visit->scenario->seats[old->tenure.seat].name;
    Token token;
    Token invitation;
    if (!form_check(&form, error) || !player_save(visit, newcomer, nullptr, error) ||
        !record_epoch(visit, "replacement", newcomer, error) ||
        !store_queue_notice(visit->db, visit->campaign, old->email,
                            "The GM has given your seat to another player. Your sign-in, keys and "
                            "reply addresses no longer work.",
                            error) ||
        !journal_announce(
            visit, arena_printf(form.root.arena, "replaced the player of %s", command), error) ||
        !access_issue(visit->db, (Grant){newcomer->tenure, .use = TOKEN_ACCESS}, &token, 1,
                      error) ||
        !access_issue(visit->db, (Grant){newcomer->tenure, .use = TOKEN_INVITATION}, &invitation, 1,
                      error) ||
        !db_commit(visit->db, error))
        return nullptr;
    return json_pack("{ss so}", "token", token.text, "invite_url",
                     access_link(visit->service, &invitation));
}

json_t *access_add_device(Visit *visit, GError **error)
{
    if (visit->role != ROLE_GM && !visit_require(visit, ROLE_SEAT, error))
        return nullptr;
    Grant grant = {visit->tenure, TOKEN_DEVICE,
                   .expires = visit->service->clock() + G_TIME_SPAN_HOUR};
    grant.tenure.campaign = visit->campaign->id;
    /* The operator has no number, and lets a browser in as the first GM. */
    grant.tenure.epoch = MAX(grant.tenure.epoch, 1);
    Token code;
    if (!access_issue(visit->db, grant, &code, 1, error))
        return nullptr;
    return json_pack("{so ss}", "url", access_link(visit->service, &code), "expires_at",
                     instant_text(grant.expires).text);
}

bool access_sign_out(Visit *visit, const char *token, GError **error)
{
    TokenHash hash = token_hash(token);
    bool found = false;
    return store_remove_token(visit->db, &hash, &found, error);
}

static bool refuse_link(GError **error)
{
    return FAIL(error, PROBLEM_GONE, "This link has been used, has expired, or was withdrawn.");
}

Visit *access_open_link(Service *service, const char *code, TokenUse *use, GError **error)
{
    TokenHash hash = token_hash(code);
    Grant grant;
    g_autoptr(Db) db = pool_take(service->pool, "/link", error);
    if (!db || !store_find_token(db, &hash, &grant, error))
        return nullptr;
    bool expired = grant.expires && grant.expires <= service->clock();
    if ((!grant.tenure.campaign || grant.use == TOKEN_ACCESS || expired) && !refuse_link(error))
        return nullptr;
    g_clear_pointer(&db, db_release);
    *use = grant.use;
    return visit_as(service, grant.tenure, error);
}

/* Starts a new epoch, in which no earlier token or key counts. */
static bool take_over_seat(Visit *visit, bool void_reply_addresses, GError **error)
{
    g_autoptr(Player) player =
        player_lock(visit, visit->scenario->seats[visit->tenure.seat].id, error);
    if (!player)
        return false;
    visit->tenure.epoch = ++player->tenure.epoch;
    player->caretaker = false;
    player->missed = 0;
    player->mail_epoch += void_reply_addresses;
    return store_save_player(visit->db, player, error) &&
           record_epoch(visit, "takeover", player, error);
}

bool access_accept_link(Visit *visit, const char *code, TokenUse use, Token *token, GError **error)
{
    bool takes_over = use == TOKEN_INVITATION && visit->role == ROLE_SEAT;
    TokenHash hash = token_hash(code);
    bool unused = false;
    return (takes_over ? take_over_seat(visit, false, error) : db_begin(visit->db, error)) &&
           store_remove_token(visit->db, &hash, &unused, error) && (unused || refuse_link(error)) &&
           access_issue(visit->db, (Grant){visit->tenure, .use = TOKEN_ACCESS}, token, 1, error) &&
           db_commit(visit->db, error);
}

bool access_start_afresh(Visit *visit, Token *token, GError **error)
{
    return visit_require(visit, ROLE_SEAT, error) && take_over_seat(visit, true, error) &&
           access_issue(visit->db, (Grant){visit->tenure, .use = TOKEN_ACCESS}, token, 1, error) &&
           db_commit(visit->db, error);
}
