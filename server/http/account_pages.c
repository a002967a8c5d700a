/* Getting in and out: invitations, other devices, keys and signing out. */
#include "server/campaign/access.h"
#include "server/campaign/overview.h"
#include "server/campaign/players.h"
#include "server/http/pages.h"
#include "server/http/session.h"
#include "server/render/fields.h"
#include "server/render/svg.h"

static const char *home_of(const Visit *visit)
{
    return visit->role == ROLE_GM ? "gm" : "play";
}

/* The pages, of a seat or a GM, that this browser's cookies open. */
static json_t *list_homes(const Exchange *exchange)
{
    json_t *homes = json_array();
    g_autoptr(json_t) all = exchange_header(exchange, "Cookie")
                                ? campaign_list(exchange->service, true, nullptr)
                                : nullptr;
    EACH_ITEM (campaign, all, "campaigns") {
        const char *slug = field_text(campaign, "slug");
        for (Role role = ROLE_SEAT; role <= ROLE_GM; role++) {
            const char *token = session_token_for(exchange, slug, role);
            g_autoptr(Visit) visit =
                token ? visit_open(exchange->service, slug, token, nullptr) : nullptr;
            if (!visit || visit->role != role)
                continue;
            const Scenario *scenario = visit->scenario;
            json_array_append_new(homes, json_pack("{ss ss ss ss}", "campaign", slug, "home",
                                                   home_of(visit), "name", scenario->title, "post",
                                                   role == ROLE_GM
                                                       ? "Game master"
                                                       : scenario->seats[visit->tenure.seat].name));
        }
    }
    return homes;
}

/*
 * A spent link is forgotten, so nobody knows where it led. But whoever comes back to one, by Back
 * or from the mail, is most often signed in already, and is shown the way on.
 */
static bool show_the_way_on(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) homes = problem_of(*error) == PROBLEM_GONE ? list_homes(exchange) : nullptr;
    if (json_array_size(homes) == 0)
        return false;
    g_clear_error(error);
    pages_reply(exchange, "problem", json_pack("{s{sO}}", "signed_in", "homes", homes));
    exchange->status = PROBLEM_GONE;
    return true;
}

/* Mail scanners follow links, so this only shows a button. */
static bool get_invitation(Exchange *exchange, GError **error)
{
    TokenUse use = TOKEN_INVITATION;
    g_autoptr(Visit) visit =
        access_open_link(exchange->service, exchange->arguments[0], &use, error);
    if (!visit)
        return show_the_way_on(exchange, error);
    const Scenario *scenario = visit->scenario;
    const Seat *seat = visit->role == ROLE_SEAT ? &scenario->seats[visit->tenure.seat] : nullptr;
    return pages_reply(
        exchange, "invitation",
        json_pack("{ss ss? ss? ss? sb}", "title", scenario->title, "description",
                  scenario->description, "command", seat ? seat->name : nullptr, "side",
                  seat ? scenario->sides[seat->side].name : nullptr, "displaces",
                  seat && session_token_for(exchange, visit->campaign->slug, ROLE_SEAT)));
}

static bool post_invitation(Exchange *exchange, GError **error)
{
    TokenUse use = TOKEN_INVITATION;
    g_autoptr(Visit) visit =
        access_open_link(exchange->service, exchange->arguments[0], &use, error);
    if (!visit)
        return show_the_way_on(exchange, error);
    Token token;
    if (!access_accept_link(visit, exchange->arguments[0], use, &token, error))
        return false;
    session_set(exchange, visit->campaign->slug, visit->role, token.text);
    return exchange_redirect(exchange, "/c/%s/%s", visit->campaign->slug, home_of(visit));
}

static const char *own_seat(const Visit *visit)
{
    return visit->scenario->seats[visit->tenure.seat].id;
}

static bool get_devices(Exchange *exchange, GError **error)
{
    return pages_reply(exchange, "devices",
                       player_describe(exchange->visit, own_seat(exchange->visit), error));
}

static bool post_device(Exchange *exchange, GError **error)
{
    json_t *model = access_add_device(exchange->visit, error);
    if (!model)
        return false;
    g_autofree char *code = svg_qr_code(field_text(model, "url"));
    json_object_update_new(model,
                           json_pack("{ss ss}", "code", code, "home", home_of(exchange->visit)));
    return pages_reply(exchange, "device", model);
}

static bool post_revocation(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    int key = 0;
    return exchange_number(exchange, 1, &key, error) &&
           player_revoke_key(visit, own_seat(visit), key, error) &&
           exchange_redirect(exchange, "/c/%s/devices", visit->campaign->slug);
}

static bool post_sign_out(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    if (!access_sign_out(visit, session_token(exchange, visit->role), error))
        return false;
    session_set(exchange, visit->campaign->slug, visit->role, nullptr);
    return exchange_redirect(exchange, "/");
}

/* Keeps this browser signed in, and voids every other token and every key of the seat. */
static bool post_sign_out_others(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    Token token;
    if (!access_start_afresh(visit, &token, error))
        return false;
    session_set(exchange, visit->campaign->slug, visit->role, token.text);
    return exchange_redirect(exchange, "/c/%s/devices", visit->campaign->slug);
}

const HttpRoute account_routes[] = {
    {"GET", "/invite/*", SCOPE_OPEN, get_invitation, nullptr},
    {"POST", "/invite/*", SCOPE_OPEN, post_invitation, nullptr},
    {"GET", "/c/*/devices", SCOPE_SEAT, get_devices, nullptr},
    {"POST", "/c/*/devices", SCOPE_SEAT, post_device, nullptr},
    {"POST", "/c/*/gm-devices", SCOPE_GM, post_device, nullptr},
    {"POST", "/c/*/keys/*/revoke", SCOPE_SEAT, post_revocation, nullptr},
    {"POST", "/c/*/sign-out", SCOPE_SEAT, post_sign_out, nullptr},
    {"POST", "/c/*/sign-out-others", SCOPE_SEAT, post_sign_out_others, nullptr},
    {},
};
