#include "server/campaign/gms.h"

#include "server/base/text.h"
#include "server/campaign/access.h"
#include "server/campaign/journal.h"

enum { GMS_MAX = 10 };

static Gm *find_gm(const Visit *visit, int number, GError **error)
{
    g_autoptr(GPtrArray) gms = store_list_gms(visit->db, visit->campaign->id, error);
    if (gms && (number < 1 || (guint)number > gms->len))
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "This campaign has no GM %d.", number);
    return gms ? g_ptr_array_steal_index(gms, number - 1) : nullptr;
}

Gm *gms_own(const Visit *visit, GError **error)
{
    return find_gm(visit, MAX(visit->tenure.epoch, 1), error);
}

json_t *gms_list(Visit *visit, GError **error)
{
    g_autoptr(GPtrArray) gms = visit_require(visit, ROLE_GM, error)
                                   ? store_list_gms(visit->db, visit->campaign->id, error)
                                   : nullptr;
    if (!gms)
        return nullptr;
    json_t *list = json_array();
    EACH (const Gm, gm, gms)
        json_array_append_new(list, json_pack("{si ss? ss? sb sb}", "number", gm->number, "name",
                                              gm->name, "email", gm->email, "fogged", gm->fogged,
                                              "you", gm->number == visit->tenure.epoch));
    return json_pack("{so}", "gms", list);
}

json_t *gms_appoint(const Visit *visit, const Gm *gm, GError **error)
{
    Tenure tenure = {visit->campaign->id, NONE, gm->number};
    Token token;
    Token invitation;
    if (!store_save_gm(visit->db, tenure.campaign, gm, error) ||
        !access_issue(visit->db, (Grant){tenure, .use = TOKEN_ACCESS}, &token, 1, error) ||
        !access_issue(visit->db, (Grant){tenure, .use = TOKEN_INVITATION}, &invitation, 1, error))
        return nullptr;
    return json_pack("{ss so}", "gm_token", token.text, "gm_url",
                     access_link(visit->service, &invitation));
}

static void read_details(Gm *gm, const Node *root)
{
    if (json_object_get(root->json, "name")) {
        g_free(gm->name);
        gm->name = g_strdup(node_name(root, "name", nullptr));
    }
    form_read_email(root, "email", &gm->email);
}

/* Who can see everything is every player's business. Takes `text`. */
static bool tell_players(Visit *visit, json_t *text, GError **error)
{
    return journal_add(visit,
                       journal_entry(visit, "gm",
                                     json_pack("{ss so s[s]}", "heading", "The GMs", "text", text,
                                               "to", READER_SEATS)),
                       error);
}

static json_t *let_in(Visit *visit, const Gm *gm, json_t *text, GError **error)
{
    g_autoptr(json_t) access =
        tell_players(visit, text, error) ? gms_appoint(visit, gm, error) : nullptr;
    if (!access || !db_commit(visit->db, error))
        return nullptr;
    json_object_set_new(access, "number", json_integer(gm->number));
    return g_steal_pointer(&access);
}

json_t *gms_add(Visit *visit, json_t *request, GError **error)
{
    /* Not even after the end, since the other could roll it back. */
    if (visit->plays)
        return FAIL_NULL(error, PROBLEM_FORBIDDEN,
                         "You play, so only another GM or the operator can add a GM.");
    if (!visit_require(visit, ROLE_GM, error) || !visit_lock(visit, LOCK_EXCLUSIVE, error))
        return nullptr;
    g_autoptr(Gm) gm = g_new0(Gm, 1);
    g_auto(Form) form = form_open(request);
    NODE_OBJECT(&form.root, "name", "email");
    read_details(gm, &form.root);
    g_autoptr(GPtrArray) gms =
        form_check(&form, error) ? store_list_gms(visit->db, visit->campaign->id, error) : nullptr;
    if (!gms)
        return nullptr;
    if (gms->len == GMS_MAX)
        return FAIL_NULL(error, PROBLEM_CONFLICT, "The limit is %d GMs.", GMS_MAX);
    gm->number = (int)gms->len + 1;
    return let_in(visit, gm,
                  json_sprintf("%s joins as GM %d, and sees the whole map.",
                               gm->name ? gm->name : "Someone", gm->number),
                  error);
}

bool gms_change(Visit *visit, int number, json_t *changes, GError **error)
{
    g_autoptr(Gm) gm =
        visit_require(visit, ROLE_GM, error) && visit_lock(visit, LOCK_EXCLUSIVE, error)
            ? find_gm(visit, number, error)
            : nullptr;
    if (!gm)
        return false;
    if (visit->tenure.epoch && visit->tenure.epoch != number)
        return FAIL(error, PROBLEM_FORBIDDEN,
                    "You are GM %d, and can change only your own details.", visit->tenure.epoch);
    g_auto(Form) form = form_open(changes);
    NODE_OBJECT(&form.root, "name", "email", "fogged");
    read_details(gm, &form.root);
    bool was_fogged = gm->fogged;
    gm->fogged = node_switch(&form.root, "fogged", was_fogged);
    if (was_fogged && !gm->fogged)
        node_fault(&form.root, "fogged", "the fog lifts only when the campaign ends.");
    return form_check(&form, error) && store_save_gm(visit->db, visit->campaign->id, gm, error) &&
           (gm->fogged == was_fogged ||
            tell_players(visit,
                         json_sprintf("GM %d also plays, and from now on sees no more than a "
                                      "player. You will be told of all their rulings.",
                                      number),
                         error)) &&
           db_commit(visit->db, error);
}

json_t *gms_reissue(Visit *visit, int number, GError **error)
{
    g_autoptr(Gm) gm =
        visit_lock(visit, LOCK_EXCLUSIVE, error) ? find_gm(visit, number, error) : nullptr;
    if (!gm || !store_shut_out_gm(visit->db, visit->campaign->id, number, error))
        return nullptr;
    return let_in(visit, gm, json_sprintf("The operator has given GM %d a new link.", number),
                  error);
}
