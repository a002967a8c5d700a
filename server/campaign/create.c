#include "server/campaign/create.h"

#include "server/base/scenarios.h"
#include "server/campaign/access.h"
#include "server/campaign/nightly.h"
#include "server/campaign/schedule.h"

#include <sodium.h>

enum { DEFAULT_DEADLINE_MINUTE = 22 * 60, DEFAULT_REMINDER_HOURS = 3 };

static char *read_slug(const Node *root)
{
    const char *slug = node_require(root, "slug") ? node_name(root, "slug", NULL) : NULL;
    if (slug && !g_regex_match_simple("^[a-z0-9][a-z0-9_-]{0,62}$", slug, 0, 0))
        node_fault(root, "slug",
                   "this goes in addresses, so it needs up to 63 small letters, digits and "
                   "hyphens, such as \"jaen-2027\".");
    return g_strdup(slug);
}

static Campaign *read_request(const Node *root)
{
    Campaign *campaign = g_new(Campaign, 1);
    *campaign = (Campaign){.day = 1,
                           .deadline_minute = DEFAULT_DEADLINE_MINUTE,
                           .timezone = g_strdup("UTC"),
                           .reminder_hours = DEFAULT_REMINDER_HOURS};
    if (!NODE_OBJECT(root, "slug", "scenario", SCHEDULE_FIELDS))
        return campaign;
    campaign->slug = read_slug(root);
    node_require(root, "scenario");
    schedule_read(campaign, root);
    return campaign;
}

/* Issues a token and an invitation for the GM and for each seat. */
static json_t *issue_access(const Service *service, Db *db, const Campaign *campaign,
                            const Scenario *scenario, GError **error)
{
    int count = scenario->seat_count + 1;
    g_autofree Token *tokens = g_new(Token, count);
    g_autofree Token *invitations = g_new(Token, count);
    Tenure gm = {campaign->id, NONE, .epoch = 1};
    if (!store_add_seats(db, campaign->id, scenario->seat_count, error) ||
        !access_issue(db, (Grant){gm, .use = TOKEN_ACCESS}, tokens, count, error) ||
        !access_issue(db, (Grant){gm, .use = TOKEN_INVITATION}, invitations, count, error))
        return NULL;

    json_t *seats = json_array();
    for (SeatId id = 0; id < scenario->seat_count; id++) {
        const Seat *seat = &scenario->seats[id];
        json_array_append_new(seats, json_pack("{ss ss ss ss so}", "id", seat->id, "side",
                                               scenario->sides[seat->side].id, "name", seat->name,
                                               "token", tokens[id + 1].text, "invite_url",
                                               access_link(service, &invitations[id + 1])));
    }
    return json_pack("{ss ss so so}", "slug", campaign->slug, "gm_token", tokens[0].text, "gm_url",
                     access_link(service, &invitations[0]), "seats", seats);
}

json_t *campaign_create(Service *service, json_t *request, GError **error)
{
    g_auto(Form) form = form_open(request);
    g_autoptr(Campaign) campaign = read_request(&form.root);
    if (!form_check(&form, error))
        return NULL;
    json_t *given = json_object_get(request, "scenario");
    g_autoptr(json_t) document = json_is_string(given)
                                     ? scenarios_built_in(json_string_value(given), error)
                                     : json_incref(given);
    g_autoptr(World) opening = document ? scenarios_read(document, error) : NULL;
    if (!opening) {
        if (document)
            g_prefix_error(error, "The scenario has faults.\n");
        return NULL;
    }

    Instant now = service->clock();
    campaign->title = g_strdup(opening->scenario->title);
    campaign->next_deadline = deadline_after(now, campaign->deadline_minute, campaign->timezone);
    randombytes_buf(campaign->seed.bytes, SEED_BYTES);
    g_autoptr(GBytes) stored = text_dump_json(document);
    g_autoptr(Pathfinder) paths = pathfinder_new(&opening->scenario->map);
    DayRecord eve = {.deadline = now, .resolved_at = now};

    g_autoptr(Db) db = pool_take(service->pool, campaign->slug, error);
    if (!db || !db_begin(db, error) || !store_add_campaign(db, campaign, stored, error) ||
        !nightly_store_day(db, campaign, &eve, opening, paths, error))
        return NULL;
    g_autoptr(json_t) access = issue_access(service, db, campaign, opening->scenario, error);
    return access && db_commit(db, error) ? g_steal_pointer(&access) : NULL;
}
