#include "server/campaign/rulings.h"

#include "server/campaign/attendance.h"
#include "server/campaign/journal.h"
#include "server/campaign/letters.h"
#include "server/campaign/making.h"
#include "server/campaign/nightly.h"
#include "server/render/battle_sheet.h"
#include "server/render/fields.h"
#include "server/store/entries.h"

/* Numbers the entry, puts it on the record, and tells those whom it concerns. */
static bool record(Making *making, GError **error)
{
    Visit *visit = making->visit;
    gint64 made = 0;
    if (!store_count_rulings(visit->db, visit->campaign->id, &made, error))
        return false;
    json_object_set_new(making->entry, "number", json_integer(made + 1));
    /* The report that follows at once says these. */
    bool mails = !making->ends_campaign && !field_is(making->entry, "what", "battle");
    return (mails ? journal_add_and_mail : journal_add)(visit, json_incref(making->entry), error) &&
           (!making->deed || journal_announce(visit, making->deed, error)) &&
           store_save_campaign(visit->db, visit->campaign, error);
}

static bool conclude(Making *making, GError **error)
{
    Visit *visit = making->visit;
    if (!record(making, error))
        return false;
    if (making->ends_campaign)
        visit->campaign->lapsed = false;
    bool reruns = making->ends_campaign || campaign_is_closed(visit->campaign);
    return (!reruns || nightly_advance(visit, ADVANCE_AS_USUAL, error)) &&
           db_commit(visit->db, error);
}

/* A "day", if given, guards against a ruling that arrives just after the day it was meant for. */
static bool read_preamble(Making *making, GError **error)
{
    const Node *root = &making->form.root;
    int open = making->visit->campaign->day;
    int day = node_number(root, "day", 1, DAYS_MAX + 1, open);
    json_object_del(root->json, "day");
    bool speaks_for_itself = node_has(root, "note") || node_has(root, "battle");
    if (!speaks_for_itself || node_has(root, "reason"))
        json_object_set_new(making->entry, "reason",
                            json_string(letters_read_text(root, "reason", REASON_CHARACTERS_MAX)));
    return form_check(&making->form, error) &&
           (node_has(root, "note") || visit_require_running(making->visit, error)) &&
           (day == open || FAIL(error, PROBLEM_CONFLICT,
                                "The ruling is for day %d, but day %d is open.", day, open));
}

json_t *rulings_make(Visit *visit, json_t *request, GError **error)
{
    if (!visit_require(visit, ROLE_GM, error) || !visit_lock(visit, LOCK_EXCLUSIVE, error))
        return nullptr;
    g_auto(Making) making = making_start(visit, request, journal_author(visit));
    bool (*make)(Making *, GError **) = making_change_world;
    if (node_has(&making.form.root, "note"))
        make = making_send_note;
    else if (node_has(&making.form.root, "orders"))
        make = making_enter_orders;
    else if (node_has(&making.form.root, "withdraw"))
        make = making_withdraw;
    if (!read_preamble(&making, error) || !make(&making, error) || !conclude(&making, error))
        return nullptr;
    json_object_update(making.answer, making.entry);
    return json_incref(making.answer);
}

json_t *rulings_list(Visit *visit, GError **error)
{
    g_autoptr(json_t) all = visit_require(visit, ROLE_GM, error)
                                ? store_list_rulings(visit->db, visit->campaign->id, error)
                                : nullptr;
    if (!all)
        return nullptr;
    json_t *known = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        if (making_is_known_to(visit, json_array_get(all, i)))
            json_array_append(known, json_array_get(all, i));
    return json_pack("{so}", "rulings", known);
}

json_t *rulings_list_battles(Visit *visit, GError **error)
{
    if (!visit_require(visit, ROLE_GM, error))
        return nullptr;
    g_autoptr(json_t) battles = json_array();
    if (campaign_is_closed(visit->campaign) && visit->campaign->tabletop) {
        g_autoptr(Run) run = run_day(visit, RUN_TO_LOOK, error);
        if (!run)
            return nullptr;
        EACH (const Engagement, engagement, run->evening->engagements)
            json_array_append_new(battles, battle_sheet_json(engagement, run->evening));
    }
    return json_pack("{si sO}", "day", visit->campaign->day, "battles", battles);
}

/* One result can bring about another battle, so the day is run again after each. */
bool rulings_leave_battles_to_dice(Visit *visit, GError **error)
{
    for (;;) {
        g_autoptr(Run) run = run_day(visit, RUN_TO_LOOK, error);
        g_autoptr(GArray) waiting = run ? run_waiting_battles(run, visit->campaign) : nullptr;
        if (!waiting || waiting->len == 0)
            return run;
        Square battle = g_array_index(waiting, Square, 0);
        g_autoptr(json_t) request =
            json_pack("{ss sb}", "battle", square_name(battle).text, "dice", true);
        g_auto(Making) making = making_start(visit, request, json_string("the clock"));
        json_object_set_new(making.entry, "reason",
                            json_string("No result came before the time-out."));
        if (!making_change_world(&making, error) || !record(&making, error))
            return false;
    }
}

json_t *rulings_concede(Visit *visit, bool concedes, GError **error)
{
    if (!visit_require(visit, ROLE_SEAT, error) || !visit_lock(visit, LOCK_EXCLUSIVE, error) ||
        !visit_require_running(visit, error))
        return nullptr;
    g_autoptr(GPtrArray) players = store_list_players(visit->db, visit->campaign->id, error);
    if (!players)
        return nullptr;
    const Scenario *scenario = visit->scenario;
    const Seat *own = &scenario->seats[visit->tenure.seat];
    Player *caller = players->pdata[visit->tenure.seat];
    bool is_news = caller->concedes != concedes;
    caller->concedes = concedes;
    g_autoptr(json_t) awaited = json_array();
    EACH (const Player, player, players)
        if (scenario->seats[player_index].side == own->side && !player->concedes &&
            (player == caller || !attendance_is_abandoned(visit->campaign, player)))
            json_array_append_new(awaited, json_string(scenario->seats[player_index].id));
    if (!store_save_player(visit->db, caller, error))
        return nullptr;

    bool done = false;
    if (json_array_size(awaited) == 0) {
        g_autoptr(json_t) request = json_pack("{ss}", "concede", scenario->sides[own->side].id);
        g_auto(Making) making = making_start(visit, request, json_sprintf("seat %s", own->id));
        json_object_set_new(making.entry, "heading", json_string("A concession"));
        done = making_change_world(&making, error) && conclude(&making, error);
    } else {
        json_t *text = json_sprintf(
            concedes ? "%s is for conceding. The side concedes once all its players are."
                     : "%s will fight on after all.",
            own->name);
        g_autoptr(json_t) entry =
            journal_entry(visit, "concession",
                          json_pack("{ss so s[o]}", "heading", "On conceding", "text", text, "to",
                                    entry_reader_side(scenario, own->side)));
        done = (!is_news || journal_add_and_mail(visit, json_incref(entry), error)) &&
               db_commit(visit->db, error);
    }
    return done
               ? json_pack("{sb sO}", "conceded", json_array_size(awaited) == 0, "awaited", awaited)
               : nullptr;
}
