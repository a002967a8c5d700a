#include "server/campaign/visit.h"

#include "server/base/scenarios.h"

/* Roughly what a scenario takes in memory besides its map. */
enum { OVERHEAD_BYTES = 32 * 1024 };

static bool load_scenario(Visit *visit, GError **error)
{
    CacheKey key = cache_key("%" G_GINT64_FORMAT, visit->campaign->id);
    visit->scenario = cache_get(visit->service->scenarios, &key);
    if (visit->scenario)
        return true;
    g_autoptr(GBytes) bytes = store_read_scenario(visit->db, visit->campaign->id, error);
    if (!bytes)
        return false;
    g_autoptr(GError) fault = nullptr;
    g_autoptr(json_t) document = text_parse_json(bytes, "The scenario", &fault);
    g_autoptr(World) opening = document ? scenarios_read(document, &fault) : nullptr;
    if (!opening)
        return FAIL(error, PROBLEM_INTERNAL, "The stored scenario of %s cannot be read: %s",
                    visit->campaign->slug, fault->message);
    visit->scenario = scenario_ref(opening->scenario);
    const Map *map = &visit->scenario->map;
    cache_put(visit->service->scenarios, &key, visit->scenario,
              OVERHEAD_BYTES + sizeof(Ground) * map->width * map->height);
    return true;
}

static bool identify(Visit *visit, const char *token, Grant grant, GError **error)
{
    if (token && service_require_operator(visit->service, token, nullptr)) {
        visit->role = ROLE_GM;
        return true;
    }
    if (grant.tenure.campaign == visit->campaign->id && grant.use == TOKEN_ACCESS) {
        visit->tenure = grant.tenure;
        visit->role = grant.tenure.seat == NONE ? ROLE_GM : ROLE_SEAT;
        visit->plays = grant.fogged;
        visit->fogged = grant.fogged && visit->campaign->status != STATUS_FINISHED;
        return true;
    }
    if (!token)
        return true;
    if (grant.tenure.campaign && grant.use == TOKEN_ACCESS)
        return FAIL(error, PROBLEM_FORBIDDEN, "This token is for another campaign.");
    return FAIL(error, PROBLEM_UNAUTHENTICATED,
                "This sign-in is unknown or has been revoked. Ask the GM for a new invitation.");
}

bool visit_may_look(const Visit *visit, GError **error)
{
    if (visit->role != ROLE_PUBLIC || !visit->campaign->hidden)
        return true;
    return FAIL(error, PROBLEM_NOT_FOUND, NO_SUCH_CAMPAIGN, visit->campaign->slug);
}

Visit *visit_open(Service *service, const char *slug, const char *token, GError **error)
{
    g_autoptr(Visit) visit = g_new0(Visit, 1);
    visit->service = service;
    visit->tenure.seat = NONE;
    visit->db = pool_take(service->pool, slug, error);
    Grant grant = {};
    if (visit->db && token)
        visit->campaign = store_find_campaign_and_token(
            visit->db, slug, (TokenHash[]){token_hash(token)}, &grant, error);
    else if (visit->db)
        visit->campaign = store_find_campaign(visit->db, slug, LOCK_NONE, error);
    if (!visit->campaign || !identify(visit, token, grant, error) || !load_scenario(visit, error))
        return nullptr;
    return g_steal_pointer(&visit);
}

Visit *visit_new(Service *service, Campaign *campaign)
{
    Visit *visit = g_new(Visit, 1);
    *visit = (Visit){service, .campaign = campaign, .role = ROLE_GM, .tenure.seat = NONE};
    return visit;
}

Visit *visit_adopt(Service *service, Db *db, Campaign *campaign, GError **error)
{
    g_autoptr(Visit) visit = visit_new(service, campaign);
    visit->db = db;
    return load_scenario(visit, error) ? g_steal_pointer(&visit) : nullptr;
}

Visit *visit_as(Service *service, Tenure tenure, GError **error)
{
    g_autofree char *lane = g_strdup_printf("/%" G_GINT64_FORMAT, tenure.campaign);
    g_autoptr(Db) db = pool_take(service->pool, lane, error);
    Campaign *campaign = db ? store_read_campaign(db, tenure.campaign, error) : nullptr;
    Visit *visit = campaign ? visit_adopt(service, g_steal_pointer(&db), campaign, error) : nullptr;
    if (visit) {
        visit->tenure = tenure;
        visit->role = tenure.seat == NONE ? ROLE_GM : ROLE_SEAT;
    }
    return visit;
}

void visit_close(Visit *visit)
{
    g_clear_pointer(&visit->db, db_release);
    g_clear_pointer(&visit->campaign, campaign_free);
    if (visit->scenario)
        scenario_unref(visit->scenario);
    g_free(visit);
}

static bool refuse(const Visit *visit, const char *whose, GError **error)
{
    return FAIL(error, visit->role == ROLE_PUBLIC ? PROBLEM_UNAUTHENTICATED : PROBLEM_FORBIDDEN,
                "This needs %s token, sent as \"Authorization: Bearer TOKEN\".", whose);
}

bool visit_require(const Visit *visit, Role role, GError **error)
{
    return visit->role == role || refuse(visit, role == ROLE_GM ? "the GM's" : "a seat's", error);
}

bool visit_require_whole_truth(const Visit *visit, const char *what, GError **error)
{
    return visit_require(visit, ROLE_GM, error) &&
           (!visit->fogged ||
            FAIL(error, PROBLEM_FORBIDDEN,
                 "You chose to be fogged until the end, so you cannot have %s.", what));
}

bool visit_require_running(const Visit *visit, GError **error)
{
    return visit->campaign->status != STATUS_FINISHED ||
           FAIL(error, PROBLEM_CONFLICT, "The campaign ended with day %d.",
                visit->campaign->day - 1);
}

bool visit_lock(Visit *visit, Lock lock, GError **error)
{
    if (!(lock == LOCK_NONE ? db_begin_reading : db_begin)(visit->db, error))
        return false;
    Campaign *locked = store_find_campaign(visit->db, visit->campaign->slug, lock, error);
    if (!locked)
        return false;
    campaign_free(visit->campaign);
    visit->campaign = locked;
    return true;
}

SeatId visit_find_seat(const Visit *visit, const char *id, GError **error)
{
    SeatId seat = scenario_find_seat(visit->scenario, id);
    if (seat == NONE) {
        problem_set(error, PROBLEM_NOT_FOUND, "This campaign has no seat \"%s\".", id);
        return NONE;
    }
    bool allowed = visit->role == ROLE_GM || visit->tenure.seat == seat;
    return allowed || refuse(visit, "that seat's", error) ? seat : NONE;
}
