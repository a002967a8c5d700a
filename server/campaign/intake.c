#include "server/campaign/intake.h"

#include "rules/core/standing.h"
#include "server/campaign/attendance.h"
#include "server/campaign/morning.h"
#include "server/campaign/nightly.h"
#include "server/campaign/running.h"
#include "server/campaign/submission.h"
#include "server/render/fields.h"
#include "server/store/outbox.h"

enum { SHEETS_A_DAY_MAX = 500 };

/* A mail's Date is in whole seconds, from a clock that is not ours. */
static constexpr GTimeSpan date_slack = 2 * G_TIME_SPAN_SECOND;

static constexpr GTimeSpan way_for_the_day = 200 * G_TIME_SPAN_MILLISECOND;

json_t *intake_check(Visit *visit, GBytes *sheet, GError **error)
{
    g_auto(Submission) submission = {};
    bool readable = visit_require(visit, ROLE_SEAT, error) &&
                    submission_read(visit, sheet, nullptr, &submission, error) &&
                    submission_check_day(visit, submission.sheet->day, error) &&
                    submission_open(visit, &submission, error);
    return readable ? submission_judge(&submission) : nullptr;
}

static char *write_receipt(const Visit *visit, const FiledSheet *filed, const char *signer,
                           const json_t *errors)
{
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, filed->body);
    g_autofree char *text =
        g_strdup_printf("RECEIPT\nCampaign: %s\nSeat: %s\nDay: %d\nRevision: %d\nReceived: %s\n"
                        "Sheet SHA-256:\n %s\nSigned by: %s\nLines refused: %zu\n",
                        visit->campaign->slug, visit->scenario->seats[filed->tenure.seat].id,
                        filed->day, filed->revision, instant_text(filed->received_at).text, digest,
                        signer, json_array_size(errors));
    return sshsig_sign(&visit->service->key, NAMESPACE_RECEIPT, text);
}

static bool check_admissible(const Campaign *campaign, const FiledSheet *filed,
                             const Precedent *precedent, const Postmark *postmark, GError **error)
{
    if (campaign->status == STATUS_OPEN && filed->day == campaign->day &&
        !(postmark && postmark->collected) && filed->received_at >= campaign->next_deadline)
        return FAIL(error, PROBLEM_CONFLICT,
                    "The sheet is late: day %d closed at %s. Day %d opens in a moment.",
                    campaign->day, instant_text(campaign->next_deadline).text, campaign->day + 1);
    if (filed->revision <= precedent->revision)
        return FAIL(
            error, PROBLEM_CONFLICT,
            "Revision %d is on file for day %d, and stands. To replace it, send REVISION %d.",
            precedent->revision, filed->day, precedent->revision + 1);
    if (precedent->count >= SHEETS_A_DAY_MAX)
        return FAIL(error, PROBLEM_TOO_MANY,
                    "The limit is %d sheets a seat a day. Revision %d stands.", SHEETS_A_DAY_MAX,
                    precedent->revision);
    return true;
}

/* Any sheet shows that its player is back. */
static bool note_presence(const Visit *visit, Player *player, const Sheet *sheet, GError **error)
{
    if (player->missed == 0 && !sheet->away_from)
        return true;
    player->missed = 0;
    if (sheet->away_from) {
        player->away_from = sheet->away_from;
        player->away_until = sheet->away_until;
    }
    return store_save_player(visit->db, player, error);
}

/* Stores the sheet and its receipt's mail, and commits. */
static json_t *file_sheet(Visit *visit, Submission *submission, Player *player, FiledSheet filed,
                          const char *signer, const char *note, GError **error)
{
    if (!submission_open(visit, submission, error))
        return nullptr;
    g_autoptr(json_t) answer = submission_judge(submission);
    const json_t *errors = json_object_get(answer, "errors");
    g_autofree char *errors_text = json_dumps(errors, JSON_COMPACT);
    g_autofree char *receipt = write_receipt(visit, &filed, signer, errors);
    filed.errors = errors_text;
    filed.receipt = receipt;
    filed.ready = submission->sheet->ready;
    json_object_update_new(answer, json_pack("{ss ss*}", "receipt", receipt, "note", note));
    if (!run_file_sheet(visit, filed, error) ||
        !note_presence(visit, player, submission->sheet, error) ||
        (player->email &&
         !store_queue_for_seat(visit->db, filed.tenure, MAIL_RECEIPT, filed.day, answer, error)) ||
        !db_commit(visit->db, error))
        return nullptr;
    if ((filed.ready || visit->campaign->early == EARLY_ORDERED) &&
        nightly_resolve_if_all_in(visit, filed.day))
        json_object_set_new(answer, "resolved", json_true());
    return g_steal_pointer(&answer);
}

/*
 * Locks the day and the seat, and starts the record of a sheet. The clock is read under the lock,
 * so a sheet that is not late is one that the day will use.
 */
static Player *take_in(Visit *visit, Submission *submission, const Postmark *postmark,
                       FiledSheet *filed, Arrival *arrival, GError **error)
{
    /* Shared locks that overlap would keep the scheduler out for as long as sheets kept coming. */
    if (visit->campaign->status == STATUS_OPEN && !(postmark && postmark->collected) &&
        visit->service->clock() >= visit->campaign->next_deadline)
        g_usleep(way_for_the_day);
    if (!visit_lock(visit, LOCK_SHARED, error))
        return nullptr;
    g_autoptr(Player) player =
        store_lock_player(visit->db, visit->campaign->id, submission->seat, error);
    bool fresh = true;
    if (!player || (postmark && !store_note_mail(visit->db, postmark, player->tenure, nullptr,
                                                 nullptr, &fresh, error)))
        return nullptr;
    *arrival = fresh ? ARRIVAL_NEW : ARRIVAL_SAME_MESSAGE;

    *filed = (FiledSheet){player->tenure, submission->sheet->day, submission->sheet->revision,
                          .received_at = visit->service->clock()};
    if (postmark)
        filed->written_at = MIN(postmark->written_at, filed->received_at);
    return g_steal_pointer(&player);
}

/* Whoever has seen a signed sheet can send it again, so this answer gives nothing new away. */
static json_t *repeat_receipt(const Visit *visit, const FiledSheet *filed,
                              const Precedent *precedent, GError **error)
{
    g_autoptr(json_t) answer =
        json_pack("{si si so ss}", "day", filed->day, "revision", filed->revision, "errors",
                  json_loads(precedent->errors, 0, nullptr), "receipt", precedent->receipt);
    bool by_mail = filed->written_at;
    if (by_mail &&
        !store_queue_for_seat(visit->db, filed->tenure, MAIL_RECEIPT, filed->day, answer, error))
        return nullptr;
    return db_commit(visit->db, error) ? g_steal_pointer(&answer) : nullptr;
}

json_t *intake_submit(Visit *visit, GBytes *signed_sheet, const Postmark *postmark,
                      Arrival *arrival, GError **error)
{
    g_auto(Signed) document = {};
    g_auto(Submission) submission = {};
    FiledSheet filed;
    if (!sshsig_verify(signed_sheet, NAMESPACE_ORDERS, &document, error) ||
        !submission_read(visit, document.message, nullptr, &submission, error))
        return nullptr;
    g_autoptr(Player) player = take_in(visit, &submission, postmark, &filed, arrival, error);
    if (!player || *arrival == ARRIVAL_SAME_MESSAGE)
        return player ? json_object() : nullptr;
    filed.origin = ORIGIN_SIGNATURE;
    filed.body = document.message;
    filed.signature = document.signature;

    g_auto(Precedent) precedent = {};
    if (!store_find_precedent(visit->db, &filed, &document.signer, &precedent, error))
        return nullptr;
    if (!precedent.key_is_held)
        return FAIL_NULL(error, PROBLEM_FORBIDDEN,
                         "The sheet is signed with a key that seat %s does not hold. Enrol the key "
                         "first.",
                         visit->scenario->seats[submission.seat].id);
    if (precedent.receipt) {
        *arrival = ARRIVAL_SAME_SHEET;
        return repeat_receipt(visit, &filed, &precedent, error);
    }
    if (!submission_check_day(visit, filed.day, error) ||
        !check_admissible(visit->campaign, &filed, &precedent, postmark, error))
        return nullptr;
    g_autofree char *signer = public_key_fingerprint(&document.signer);
    return file_sheet(visit, &submission, player, filed, signer, nullptr, error);
}

static bool check_reply(const Visit *visit, const Reply *reply, const Player *player,
                        const FiledSheet *filed, GError **error)
{
    if (visit->campaign->require_signatures)
        return FAIL(error, PROBLEM_FORBIDDEN,
                    "The GM takes only signed sheets in this campaign. Send one from the web, "
                    "or paste in what \"etape sign\" prints.");
    if (player->mail_epoch != reply->mail_epoch)
        return FAIL(error, PROBLEM_FORBIDDEN, "The address that you replied to is no longer good.");
    return submission_check_day(visit, filed->day, error) &&
           /* The address of a held day is still the latest that its player has. */
           (reply->day == visit->campaign->day || submission_check_day(visit, reply->day, error));
}

/* A sheet that came by mail is as old as its Date, so that slow mail keeps its order. */
static bool check_not_overtaken(const FiledSheet *filed, const FiledSheet *standing, GError **error)
{
    if (!standing || !filed_sheet_is_players(standing) ||
        filed->written_at + date_slack >
            (standing->written_at ? standing->written_at : standing->received_at))
        return true;
    return FAIL(error, PROBLEM_CONFLICT,
                "This was written at %s, before revision %d, which stands. Send it again if you "
                "still mean it.",
                instant_text(filed->written_at).text, standing->revision);
}

/* What the caretaker would send for a seat with no sheet, if it would play today; otherwise
 * nullptr.
 */
static bool foresee_caretaker(const Visit *visit, const Player *player, GBytes **sheet,
                              GError **error)
{
    g_autoptr(World) morning = morning_load(visit, error);
    if (!morning)
        return false;
    g_autoptr(Table) table = table_new(morning);
    g_autoptr(Pathfinder) paths = pathfinder_new(&morning->scenario->map);
    SeatId seat = player->tenure.seat;
    Seed fancy = seed_derive(&visit->campaign->seed, "entered orders");
    Dice whim = dice_seeded(&fancy);
    if (attendance_needs_caretaker(visit->campaign, player,
                                   world_list_busy_seats(table->arena, morning)[seat]))
        *sheet =
            text_to_bytes(table_caretaker_sheet(table, seat, visit->campaign->slug, &whim, paths));
    return true;
}

json_t *intake_enter(Visit *visit, SeatId seat, const char *lines, GError **error)
{
    const Campaign *campaign = visit->campaign;
    if (campaign_is_closed(campaign))
        return FAIL_NULL(error, PROBLEM_CONFLICT,
                         "Day %d has been run, so it keeps its orders. Reopen it first, which "
                         "gives it new dice.",
                         campaign->day);
    g_auto(Submission) submission = {};
    Sheet implied = {campaign->slug, visit->scenario->seats[seat].id, .day = campaign->day};
    g_autoptr(GBytes) text = text_to_bytes(g_strconcat(lines, "\nEND\n", nullptr));
    g_autoptr(Player) player = store_lock_player(visit->db, campaign->id, seat, error);
    g_autoptr(FiledSheet) standing = nullptr;
    if (!player || !submission_read(visit, text, &implied, &submission, error))
        return nullptr;
    if (submission.seat != seat || submission.sheet->day != campaign->day)
        return FAIL_NULL(error, PROBLEM_INVALID,
                         "The header of these orders is for another seat or day.");
    if (!submission_open(visit, &submission, error) ||
        !store_standing_sheet(visit->db, campaign->id, campaign->day, seat, &standing, error))
        return nullptr;

    /* It takes no revision of the player's, whose next sheet will replace it. */
    int revision =
        standing && standing->tenure.epoch == player->tenure.epoch ? standing->revision : 1;
    g_autoptr(GBytes) caretakers = nullptr;
    if (!standing && !foresee_caretaker(visit, player, &caretakers, error))
        return nullptr;
    g_autoptr(GBytes) merged = submission_merge(
        &submission, caretakers ? &(FiledSheet){.body = caretakers} : standing, revision);
    if (!submission_read(visit, merged, nullptr, &submission, error))
        return nullptr;
    g_autoptr(json_t) answer = submission_judge(&submission);
    const json_t *fault = json_array_get(json_object_get(answer, "errors"), 0);
    if (fault && !visit->fogged)
        return FAIL_NULL(error, PROBLEM_INVALID, "Nothing was entered. \"%s\": %s",
                         field_text(fault, "text"), field_text(fault, "message"));
    g_autofree char *errors = json_dumps(json_object_get(answer, "errors"), JSON_COMPACT);
    FiledSheet filed = {player->tenure,   campaign->day, revision,
                        ORIGIN_GM,        merged,        .ready = submission.sheet->ready,
                        .errors = errors, .receipt = "", .received_at = visit->service->clock()};
    return run_file_sheet(visit, filed, error) ? g_steal_pointer(&answer) : nullptr;
}

json_t *intake_amend(Visit *visit, const Reply *reply, Arrival *arrival, GError **error)
{
    g_auto(Submission) submission = {};
    FiledSheet filed;
    /* A copy, since the campaign is read afresh when it is locked. */
    g_autofree char *slug = g_strdup(visit->campaign->slug);
    Sheet implied = {slug, visit->scenario->seats[visit->tenure.seat].id, .day = reply->day};
    g_autoptr(GBytes) text = g_bytes_new_static(reply->text, strlen(reply->text));
    if (!submission_read(visit, text, &implied, &submission, error))
        return nullptr;
    g_autoptr(Player) player =
        take_in(visit, &submission, &reply->postmark, &filed, arrival, error);
    if (!player || *arrival == ARRIVAL_SAME_MESSAGE)
        return player ? json_object() : nullptr;

    g_auto(Precedent) precedent = {};
    g_autoptr(FiledSheet) standing = nullptr;
    if (!check_reply(visit, reply, player, &filed, error) ||
        !store_find_precedent(visit->db, &filed, &(PublicKey){}, &precedent, error) ||
        !store_standing_sheet(visit->db, visit->campaign->id, filed.day, submission.seat, &standing,
                              error))
        return nullptr;
    if (filed.revision == 0)
        filed.revision = precedent.revision + 1;
    if (!check_admissible(visit->campaign, &filed, &precedent, &reply->postmark, error) ||
        !check_not_overtaken(&filed, standing, error) ||
        !submission_open(visit, &submission, error))
        return nullptr;
    g_autoptr(GBytes) merged = submission_merge(&submission, standing, filed.revision);
    filed.origin = ORIGIN_REPLY;
    filed.body = merged;
    if (!submission_read(visit, merged, nullptr, &submission, error))
        return nullptr;
    return file_sheet(visit, &submission, player, filed, "nobody; it was a reply by mail",
                      reply->note, error);
}

char *intake_lines_in_force(Visit *visit, GError **error)
{
    g_auto(Submission) submission = {.arena = arena_new(), .seat = visit->tenure.seat};
    g_autoptr(FiledSheet) standing = nullptr;
    if (!submission_open(visit, &submission, error) ||
        !store_standing_sheet(visit->db, visit->campaign->id, visit->campaign->day, submission.seat,
                              &standing, error))
        return nullptr;
    GString *lines = g_string_new(nullptr);
    standing_append_lines(lines, roster_view(submission.roster), submission.seat,
                          submission_read_filed(&submission, standing), nullptr);
    return g_string_free(lines, false);
}

json_t *intake_standing(Visit *visit, int day, GError **error)
{
    g_autoptr(FiledSheet) sheet = nullptr;
    if (!visit_require(visit, ROLE_SEAT, error) ||
        !store_standing_sheet(visit->db, visit->campaign->id, day, visit->tenure.seat, &sheet,
                              error))
        return nullptr;
    if (!sheet)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "This seat has no sheet for day %d.", day);
    g_autofree char *text = text_decode(sheet->body, "The sheet", error);
    if (!text)
        return nullptr;
    /* A newcomer starts again from revision 1, whatever the sheet that they inherit says. */
    int next = sheet->tenure.epoch == visit->tenure.epoch ? sheet->revision + 1 : 1;
    return json_pack("{si sb si si ss ss ss so ss}", "day", day, "ready", sheet->ready, "revision",
                     sheet->revision, "next_revision", next, "sheet", text, "origin", sheet->origin,
                     "received_at", instant_text(sheet->received_at).text, "errors",
                     json_loads(sheet->errors, 0, nullptr), "receipt", sheet->receipt);
}
