#include "server/campaign/attendance.h"

#include "server/campaign/journal.h"
#include "server/campaign/morning.h"
#include "server/render/fields.h"
#include "server/store/outbox.h"

static bool is_away(const Campaign *campaign, const Player *player)
{
    return campaign->day >= player->away_from && campaign->day <= player->away_until;
}

static bool has_gone_silent(const Campaign *campaign, const Player *player)
{
    return campaign->missed_days > 0 && player->missed >= campaign->missed_days;
}

bool attendance_is_abandoned(const Campaign *campaign, const Player *player)
{
    return player->caretaker || has_gone_silent(campaign, player);
}

/* The plan that a player left behind is carried out first. */
bool attendance_needs_caretaker(const Campaign *campaign, const Player *player, bool busy)
{
    return attendance_is_abandoned(campaign, player) ||
           (is_away(campaign, player) && (player->stood_in || !busy));
}

static json_t *warn(const Visit *visit, const Player *player)
{
    int missed = player->missed + 1;
    int left = visit->campaign->missed_days - missed;
    json_t *text =
        left == 0 ? json_string("From tomorrow the caretaker commands for you. To take your "
                                "command back, send any sheet.")
                  : json_sprintf(
                        "After %d more, the caretaker will command for you until you send a sheet.",
                        left);
    return journal_entry(
        visit, "missed",
        json_pack("{so so s[o] sb}", "heading",
                  json_sprintf("You have missed %d day%s", missed, missed == 1 ? "" : "s"), "text",
                  text, "to", entry_reader_seat(visit->scenario, player->tenure.seat), "fleeting",
                  true));
}

bool attendance_take(Visit *visit, const Run *run, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(json_t) missed = json_array();
    g_autoptr(json_t) stood_in = json_array();
    json_t *warnings = json_array();
    g_autoptr(GString) silent = g_string_new(nullptr);
    bool changed = false;
    EACH (const Player, player, run->players) {
        SeatId seat = player->tenure.seat;
        changed |= player->stood_in != run->stood_in[seat];
        if (run->stood_in[seat])
            json_array_append_new(stood_in, json_integer(seat));
        if (!campaign->lapsed || run->has_sheet[seat] || run->stood_in[seat] || run->busy[seat] ||
            is_away(campaign, player))
            continue;
        changed = true;
        json_array_append_new(missed, json_integer(seat));
        if (player->missed < campaign->missed_days && !run->evening->outcome.over)
            json_array_append_new(warnings, warn(visit, player));
        if (player->missed + 1 == campaign->missed_days)
            g_string_append_printf(silent, "%s%s", silent->len ? ", " : "",
                                   visit->scenario->seats[seat].id);
    }
    g_autofree char *notice =
        g_strdup_printf("After %d missed days, the caretaker now plays for %s. It stops when the "
                        "player sends a sheet, or is replaced.",
                        campaign->missed_days, silent->str);
    return journal_add_all(visit, warnings, error) &&
           (!changed || store_note_attendance(visit->db, campaign->id, missed, stood_in, error)) &&
           (silent->len == 0 || run->evening->outcome.over ||
            store_tell_gms(visit->db, campaign, notice, error));
}

static const char *state_of(const Campaign *campaign, const Player *player, const json_t *sheet,
                            bool busy)
{
    if (json_is_object(sheet) && !field_is(sheet, "origin", ORIGIN_CARETAKER))
        return field_flag(sheet, "ready") ? "ready" : "ordered";
    if (player->caretaker)
        return "caretaker";
    if (has_gone_silent(campaign, player))
        return "silent";
    if (is_away(campaign, player))
        return "away";
    if (busy)
        return "planned";
    return player->missed > 0 ? "late" : "awaited";
}

json_t *attendance_survey(Visit *visit, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(ViewRef) view =
        visit_require(visit, ROLE_GM, error) ? morning_view(visit, AUDIENCE_GM, error) : nullptr;
    g_autoptr(GPtrArray) players =
        view ? store_list_players(visit->db, campaign->id, error) : nullptr;
    g_autoptr(json_t) found =
        players ? store_survey_seats(visit->db, campaign->id, campaign->day, error) : nullptr;
    if (!found)
        return nullptr;
    g_autoptr(Arena) scratch = arena_new();
    const bool *busy = world_list_busy_seats(
        scratch, &(World){.scenario = visit->scenario, .armies = view->armies});
    json_t *seats = json_array();
    EACH (const Player, player, players) {
        const Seat *place = &visit->scenario->seats[player_index];
        json_t *more = json_array_get(found, player_index);
        json_t *sheet = json_object_get(more, "sheet");
        /* Whether a seat has a plan, or wrote nonsense, is more than an opponent should know. */
        if (visit->fogged)
            json_object_del(sheet, "refused");
        json_t *seat =
            json_pack("{ss ss ss ss ss? ss? sb si}", "id", place->id, "side",
                      visit->scenario->sides[place->side].id, "command", place->name, "state",
                      state_of(campaign, player, sheet, busy[player_index] && !visit->fogged),
                      "name", player->name, "email", player->email, "caretaker", player->caretaker,
                      "missed", player->missed);
        if (player->away_until >= campaign->day)
            json_object_set_new(
                seat, "away",
                json_pack("{si si}", "from", player->away_from, "until", player->away_until));
        json_object_update(seat, more);
        json_array_append_new(seats, seat);
    }
    return json_pack("{si so}", "day", campaign->day, "seats", seats);
}
