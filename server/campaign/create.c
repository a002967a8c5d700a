#include "server/campaign/create.h"

#include "server/base/json_out.h"
#include "server/base/scenarios.h"
#include "server/base/text.h"
#include "server/campaign/access.h"
#include "server/campaign/gms.h"
#include "server/campaign/journal.h"
#include "server/campaign/options.h"
#include "server/campaign/schedule.h"

#include <sodium.h>

char *create_read_slug(const Node *root)
{
    const char *slug = node_require(root, "slug") ? node_name(root, "slug", nullptr) : nullptr;
    if (slug && !g_regex_match_simple("^[a-z0-9][a-z0-9_-]{0,62}$", slug, 0, 0))
        node_fault(root, "slug",
                   "this goes in addresses, so it needs up to 63 small letters, digits and "
                   "hyphens, such as \"jaen-2027\".");
    return g_strdup(slug);
}

bool create_begin(Visit *visit, const json_t *scenario, GError **error)
{
    Campaign *campaign = visit->campaign;
    campaign->title = g_strdup(visit->scenario->title);
    randombytes_buf(campaign->seed.bytes, SEED_BYTES);
    g_autoptr(GBytes) stored = json_out_bytes(scenario);
    visit->db = pool_take(visit->service->pool, campaign->slug, error);
    return visit->db && db_begin(visit->db, error) &&
           store_add_campaign(visit->db, campaign, stored, error) &&
           store_add_seats(visit->db, campaign->id, visit->scenario->seat_count, error);
}

json_t *create_finish(Visit *visit, int epoch, char *gm_email, GError **error)
{
    const Scenario *scenario = visit->scenario;
    int count = scenario->seat_count;
    g_autofree Token *tokens = g_new(Token, count);
    g_autofree Token *invitations = g_new(Token, count);
    Tenure first = {visit->campaign->id, 0, epoch};
    g_autoptr(json_t) access = gms_appoint(visit, &(Gm){.number = 1, .email = gm_email}, error);
    if (!access ||
        !access_issue(visit->db, (Grant){first, .use = TOKEN_ACCESS}, tokens, count, error) ||
        !access_issue(visit->db, (Grant){first, .use = TOKEN_INVITATION}, invitations, count,
                      error) ||
        !store_save_campaign(visit->db, visit->campaign, error) || !db_commit(visit->db, error))
        return nullptr;

    json_t *seats = json_array();
    for (SeatId id = 0; id < count; id++) {
        const Seat *seat = &scenario->seats[id];
        json_array_append_new(seats, json_pack("{ss ss ss ss so}", "id", seat->id, "side",
                                               scenario->sides[seat->side].id, "name", seat->name,
                                               "token", tokens[id].text, "invite_url",
                                               access_link(visit->service, &invitations[id])));
    }
    json_object_update_new(access,
                           json_pack("{ss so}", "slug", visit->campaign->slug, "seats", seats));
    return g_steal_pointer(&access);
}

static World *read_scenario(json_t *request, json_t **document, GError **error)
{
    json_t *given = json_object_get(request, "scenario");
    *document = json_is_string(given) ? scenarios_built_in(json_string_value(given), error)
                                      : json_incref(given);
    World *opening = *document ? scenarios_read(*document, error) : nullptr;
    if (*document && !opening)
        g_prefix_error(error, "The scenario has faults.\n");
    return opening;
}

json_t *campaign_create(Service *service, json_t *request, GError **error)
{
    g_autoptr(Visit) visit = visit_new(service, options_default_campaign());
    Campaign *campaign = visit->campaign;
    g_auto(Form) form = form_open(request);
    g_autofree char *gm_email = nullptr;
    options_read(campaign, &form.root,
                 (const char *const[]){"slug", "scenario", "gm_email", nullptr});
    campaign->slug = create_read_slug(&form.root);
    node_require(&form.root, "scenario");
    form_read_email(&form.root, "gm_email", &gm_email);
    g_autoptr(json_t) document = nullptr;
    g_autoptr(World) opening =
        form_check(&form, error) ? read_scenario(request, &document, error) : nullptr;
    if (!opening)
        return nullptr;
    visit->scenario = scenario_ref(opening->scenario);
    if (!node_has(&form.root, "battles"))
        campaign->tabletop = opening->scenario->tabletop;
    if (campaign->tabletop && !opening->scenario->rules->tabletop_losses)
        return FAIL_NULL(error, PROBLEM_INVALID,
                         "battles: these rules have no battles for the table.");

    campaign->next_deadline = schedule_deadline_after(campaign, service->clock());
    bool opened =
        create_begin(visit, document, error) &&
        journal_seal(visit, RECORD_OPENING, &(Evening){.world = opening},
                     json_pack("{so}", "scenario", digest_string(digest_json(document))), error);
    return opened ? create_finish(visit, 1, gm_email, error) : nullptr;
}
