#include "server/campaign/demo.h"

#include "server/campaign/access.h"
#include "server/campaign/create.h"
#include "server/campaign/nightly.h"
#include "server/campaign/players.h"

void demo_clear(Demo *demo)
{
    g_free(demo->slug);
}

/* Opens the campaign, first creating it with caretakers in every seat but `visitor`. */
static Visit *open_campaign(Service *service, const char *operator_token, const char *slug,
                            const char *visitor, GError **error)
{
    g_autoptr(json_t) request = json_pack("{ss ss ss ss}", "slug", slug, "scenario", "jaen",
                                          "timezone", "Europe/Madrid", "early", "ordered");
    g_autoptr(GError) refusal = nullptr;
    g_autoptr(json_t) created = campaign_create(service, request, &refusal);
    if (!created && problem_of(refusal) != PROBLEM_CONFLICT) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return nullptr;
    }
    g_autoptr(Visit) visit = visit_open(service, slug, operator_token, error);
    g_autoptr(json_t) caretaker = json_pack("{sb}", "caretaker", true);
    for (SeatId seat = 0; visit && created && seat < visit->scenario->seat_count; seat++) {
        const char *id = visit->scenario->seats[seat].id;
        if (g_strcmp0(id, visitor) != 0 && !player_change(visit, id, caretaker, error))
            return nullptr;
    }
    return g_steal_pointer(&visit);
}

static bool play_to_the_end(Service *service, const char *operator_token, GError **error)
{
    g_autoptr(Visit) visit = open_campaign(service, operator_token, DEMO_FINISHED, nullptr, error);
    bool playing = visit;
    while (playing && visit->campaign->status != STATUS_FINISHED)
        playing = nightly_resolve_if_all_in(visit, visit->campaign->day);
    return visit;
}

static bool seat_visitor(Visit *visit, bool with_mail, Demo *demo, GError **error)
{
    g_autoptr(json_t) address = json_pack("{ss}", "email", "visitor@example.invalid");
    if (with_mail && !player_change(visit, DEMO_SEAT, address, error))
        return false;
    SeatId seat = visit_find_seat(visit, DEMO_SEAT, error);
    g_autoptr(Player) player =
        seat == NONE ? nullptr : store_lock_player(visit->db, visit->campaign->id, seat, error);
    demo->slug = g_strdup(visit->campaign->slug);
    return player &&
           access_issue(visit->db, (Grant){player->tenure, .use = TOKEN_ACCESS}, &demo->token, 1,
                        error) &&
           access_issue(visit->db, (Grant){player->tenure, .use = TOKEN_DEVICE}, &demo->link, 1,
                        error);
}

bool demo_prepare(Service *service, const char *operator_token, bool with_mail, Demo *demo,
                  GError **error)
{
    if (!play_to_the_end(service, operator_token, error))
        return false;
    for (int number = 1;; number++) {
        g_autofree char *slug = number == 1 ? g_strdup("demo") : g_strdup_printf("demo-%d", number);
        g_autoptr(Visit) visit = open_campaign(service, operator_token, slug, DEMO_SEAT, error);
        if (!visit)
            return false;
        if (visit->campaign->status != STATUS_FINISHED)
            return seat_visitor(visit, with_mail, demo, error);
    }
}
