#include "server/campaign/overview.h"

#include "rules/core/system.h"
#include "server/campaign/gms.h"
#include "server/campaign/history.h"
#include "server/campaign/morning.h"
#include "server/campaign/options.h"
#include "server/render/report.h"

static json_t *summarise(const Campaign *campaign)
{
    bool finished = campaign->status == STATUS_FINISHED;
    return json_pack("{ss ss si si ss ss? ss?}", "slug", campaign->slug, "title", campaign->title,
                     "day", campaign->day, "latest_report", campaign->day - 1, "status",
                     status_names[campaign->status], "next_deadline",
                     finished ? nullptr : instant_text(campaign->next_deadline).text,
                     "dice_commitment", finished ? nullptr : seed_commitment(&campaign->seed).text);
}

json_t *campaign_list(Service *service, bool private_too, GError **error)
{
    g_autoptr(Db) db = pool_take(service->pool, "/list", error);
    g_autoptr(GPtrArray) campaigns = db ? store_list_campaigns(db, private_too, error) : nullptr;
    if (!campaigns)
        return nullptr;
    json_t *list = json_array();
    EACH (const Campaign, campaign, campaigns)
        json_array_append_new(list, summarise(campaign));
    return json_pack("{so}", "campaigns", list);
}

static void add_players(json_t *description, const Scenario *scenario)
{
    json_t *sides = json_array();
    json_t *seats = json_array();
    for (const Side *side = scenario->sides; side < scenario->sides + scenario->side_count; side++)
        json_array_append_new(sides, report_side(scenario, side));
    for (const Seat *seat = scenario->seats; seat < scenario->seats + scenario->seat_count; seat++)
        json_array_append_new(seats, json_pack("{ss ss ss}", "id", seat->id, "name", seat->name,
                                               "side", scenario->sides[seat->side].id));
    json_object_set_new(description, "sides", sides);
    json_object_set_new(description, "seats", seats);
}

/* Seeds would give hidden rolls away, so they are shown only at the end. */
static bool add_ending(Visit *visit, json_t *description, GError **error)
{
    g_autoptr(GArray) days = store_list_days(visit->db, visit->campaign->id, 0, DAYS_MAX, error);
    g_autoptr(ViewRef) last =
        days ? history_view(visit, &g_array_index(days, DayRecord, days->len - 1), AUDIENCE_PUBLIC,
                            error)
             : nullptr;
    if (!last)
        return false;
    json_t *seeds = json_array();
    for (guint day = 1; day < days->len; day++)
        json_array_append_new(seeds,
                              json_pack("{si ss}", "day", day, "seed",
                                        seed_hex(&g_array_index(days, DayRecord, day).seed).text));
    SideId winner = last->outcome.winner;
    json_object_update_new(description,
                           json_pack("{ss? so}", "winner",
                                     winner == NONE ? nullptr : visit->scenario->sides[winner].id,
                                     "dice_seeds", seeds));
    return true;
}

static bool add_secrets(const Visit *visit, json_t *description, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(Gm) gm = gms_own(visit, error);
    if (gm)
        json_object_update_new(description,
                               json_pack("{ss* ss* sb}", "gm_email", gm->email, "hold_reason",
                                         visit->fogged ? nullptr : campaign->hold_reason, "fogged",
                                         visit->fogged));
    return gm;
}

json_t *campaign_describe(Visit *visit, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(ViewRef) today = morning_view(visit, AUDIENCE_PUBLIC, error);
    if (!today)
        return nullptr;
    g_autofree char *server_key = public_key_line(&visit->service->key.public_key);
    g_autoptr(json_t) description = summarise(campaign);
    json_object_update_new(
        description,
        json_pack("{ss si si ss* ss* ss so}", "rules", visit->scenario->rules->name,
                  "rules_version", visit->scenario->rules->version, "days", today->scenario->days,
                  "hold", hold_names[campaign->hold], "release_at",
                  campaign->release_at ? instant_text(campaign->release_at).text : nullptr,
                  "server_key", server_key, "record", digest_string(campaign->record_hash)));
    json_object_update_new(description, options_describe(campaign));
    add_players(description, visit->scenario);
    if ((visit->role == ROLE_GM && !add_secrets(visit, description, error)) ||
        (campaign->status == STATUS_FINISHED && !add_ending(visit, description, error)))
        return nullptr;
    return g_steal_pointer(&description);
}
