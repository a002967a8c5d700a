#include "server/campaign/running.h"

#include "rules/core/resolve.h"
#include "rules/core/tabletop.h"
#include "server/base/text.h"
#include "server/campaign/attendance.h"
#include "server/campaign/morning.h"
#include "server/store/sheets.h"

#include <sodium.h>

void run_free(Run *run)
{
    g_clear_pointer(&run->table, table_free);
    g_clear_pointer(&run->evening, world_free);
    g_clear_pointer(&run->morning, world_free);
    g_clear_pointer(&run->sheets, g_ptr_array_unref);
    g_clear_pointer(&run->players, g_ptr_array_unref);
    logged_dice_clear(&run->dice);
    g_free(run);
}

bool run_file_sheet(const Visit *visit, FiledSheet sheet, GError **error)
{
    g_autoptr(json_t) archived = filed_sheet_archive(&sheet, visit->scenario);
    sheet.record = visit->campaign->records;
    sheet.digest = digest_json(archived);
    return store_add_sheet(visit->db, &sheet, error);
}

/* The caretaker's sheet is filed like any other, so the day can be replayed from the sheets alone.
 */
static bool play_for(const Visit *visit, Run *run, const Player *player, RunPurpose purpose,
                     Pathfinder *paths, GError **error)
{
    Dice whim = dice_seeded(&run->dice.dice.seed);
    char *text =
        table_caretaker_sheet(run->table, player->tenure.seat, visit->campaign->slug, &whim, paths);
    g_autoptr(GBytes) body = text_to_bytes(text);
    FiledSheet sheet = {
        .tenure = player->tenure,
        .day = visit->campaign->day,
        .revision = 1,
        .origin = ORIGIN_CARETAKER,
        .body = body,
        .errors = "[]",
        .receipt = "",
        .received_at = visit->service->clock(),
    };
    run->stood_in[player->tenure.seat] = true;
    return table_add_sheet(run->table, player->tenure.seat, text, error) &&
           (purpose == RUN_TO_LOOK || run_file_sheet(visit, sheet, error));
}

static bool collect_orders(const Visit *visit, Run *run, RunPurpose purpose, Pathfinder *paths,
                           GError **error)
{
    EACH (const FiledSheet, sheet, run->sheets) {
        g_autofree char *text = text_decode(sheet->body, "A stored sheet", error);
        if (!text || !table_add_sheet(run->table, sheet->tenure.seat, text, error))
            return false;
        (g_str_equal(sheet->origin, ORIGIN_CARETAKER) ? run->stood_in
                                                      : run->has_sheet)[sheet->tenure.seat] = true;
    }
    if (campaign_is_closed(visit->campaign) || run->morning->outcome.over)
        return true;
    EACH (const Player, player, run->players) {
        SeatId seat = player->tenure.seat;
        if (!run->has_sheet[seat] && !run->stood_in[seat] &&
            attendance_needs_caretaker(visit->campaign, player, run->busy[seat]) &&
            !play_for(visit, run, player, purpose, paths, error))
            return false;
    }
    return true;
}

Run *run_day(const Visit *visit, RunPurpose purpose, GError **error)
{
    const Campaign *campaign = visit->campaign;
    Seed seed = campaign->seed;
    if (purpose == RUN_TO_LOOK && !campaign_is_closed(campaign))
        randombytes_buf(seed.bytes, SEED_BYTES);
    g_autoptr(Run) run = g_new0(Run, 1);
    run->dice = logged_dice(&seed);
    run->morning = morning_load(visit, error);
    run->sheets = run->morning
                      ? store_standing_sheets(visit->db, campaign->id, campaign->day, error)
                      : nullptr;
    run->players = run->sheets ? store_list_players(visit->db, campaign->id, error) : nullptr;
    if (!run->players)
        return nullptr;

    run->table = table_new(run->morning);
    run->has_sheet = ARENA_NEW(run->table->arena, bool, run->players->len);
    run->stood_in = ARENA_NEW(run->table->arena, bool, run->players->len);
    run->busy = world_list_busy_seats(run->table->arena, run->morning);
    g_autoptr(Pathfinder) paths = pathfinder_new(&visit->scenario->map);
    if (collect_orders(visit, run, purpose, paths, error))
        run->evening = resolve_day(run->morning, run->table->orders, &run->dice.dice, paths, error);
    return run->evening ? g_steal_pointer(&run) : nullptr;
}

GArray *run_waiting_battles(const Run *run, const Campaign *campaign)
{
    GArray *squares = g_array_new(false, false, sizeof(Square));
    if (campaign->tabletop)
        EACH (const Engagement, engagement, run->evening->engagements)
            if (!engagement->decided)
                g_array_append_val(squares, engagement->square);
    return squares;
}
