#include "server/campaign/intake.h"

#include "rules/core/forecast.h"
#include "rules/core/words.h"
#include "server/campaign/nightly.h"
#include "server/render/report.h"
#include "server/store/sheets.h"

enum { SHEETS_A_DAY_MAX = 500 };

/* A sheet whose header has been read, and found to be for this campaign. */
typedef struct {
    Arena *arena;
    const Sheet *sheet;
    SeatId seat;
} Submission;

static void submission_clear(Submission *submission)
{
    g_clear_pointer(&submission->arena, arena_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submission, submission_clear)

static bool read_header(const Visit *visit, GBytes *bytes, Submission *submission, GError **error)
{
    if (g_bytes_get_size(bytes) > SHEET_BYTES_MAX)
        return FAIL(error, PROBLEM_TOO_LARGE, "The limit for a sheet is 256 KB.");
    g_autofree char *text =
        g_bytes_get_size(bytes) ? text_decode(bytes, "The sheet", error) : g_strdup("");
    if (!text)
        return false;
    Arena *arena = submission->arena = arena_new();
    g_autoptr(GError) fault = NULL;
    const Sheet *sheet = submission->sheet = sheet_read(arena, text, &fault);
    if (!sheet)
        return FAIL(error, PROBLEM_INVALID, "The sheet was not taken: %s", fault->message);

    const Campaign *campaign = visit->campaign;
    bool astray =
        !g_str_equal(words_fold(arena, sheet->campaign), words_fold(arena, campaign->slug));
    submission->seat = scenario_find_seat(visit->scenario, sheet->seat);
    /* Nobody has shown a right to know the open day or the seats of a private campaign yet. */
    if ((astray || submission->seat == NONE) && !visit_may_look(visit, NULL))
        return FAIL(error, astray ? PROBLEM_CONFLICT : PROBLEM_INVALID,
                    "The sheet's CAMPAIGN or SEAT line does not belong here.");
    if (astray)
        return FAIL(
            error, PROBLEM_CONFLICT,
            "The sheet is for the campaign \"%s\", but this is \"%s\", where day %d is open.",
            sheet->campaign, campaign->slug, campaign->day);
    if (submission->seat == NONE)
        return FAIL(error, PROBLEM_INVALID,
                    "The sheet was not taken: its SEAT line names \"%s\", but this campaign's "
                    "seats have ids such as \"%s\".",
                    sheet->seat, visit->scenario->seats[0].id);
    return true;
}

static bool check_day(const Campaign *campaign, const Sheet *sheet, GError **error)
{
    if (campaign->status == STATUS_FINISHED)
        return FAIL(error, PROBLEM_CONFLICT, "The campaign ended with day %d.", campaign->day - 1);
    if (sheet->day == campaign->day)
        return true;
    return FAIL(error, PROBLEM_CONFLICT, "The sheet is for day %d, which %s. Day %d is open.",
                sheet->day, sheet->day < campaign->day ? "is closed" : "has not come",
                campaign->day);
}

/* The line errors and the forecast, from nothing but the seat's view. */
static json_t *judge(Visit *visit, const Submission *submission, GError **error)
{
    DayRecord yesterday;
    if (!store_find_day(visit->db, visit->campaign->id, submission->sheet->day - 1, &yesterday,
                        error))
        return NULL;
    SideId side = visit->scenario->seats[submission->seat].side;
    g_autoptr(ViewRef) view = visit_view(visit, &yesterday, side, error);
    if (!view)
        return NULL;
    Arena *arena = submission->arena;
    g_autoptr(Pathfinder) paths = pathfinder_new(&view->scenario->map);
    const Orders *orders =
        orders_read(arena, roster_new(arena, view), submission->seat, submission->sheet);
    Forecast forecast = forecast_make(arena, view, orders, paths);
    json_t *answer = json_pack("{si si so}", "day", submission->sheet->day, "revision",
                               submission->sheet->revision, "errors", report_line_errors(orders));
    report_add_forecast(answer, view, &forecast, submission->seat);
    return answer;
}

json_t *intake_check(Visit *visit, GBytes *sheet, GError **error)
{
    g_auto(Submission) submission = {0};
    if (!visit_require(visit, ROLE_SEAT, error) || !read_header(visit, sheet, &submission, error))
        return NULL;
    if (submission.seat != visit->tenure.seat)
        return FAIL_NULL(error, PROBLEM_FORBIDDEN, "The sheet is for seat %s, but yours is %s.",
                         visit->scenario->seats[submission.seat].id,
                         visit->scenario->seats[visit->tenure.seat].id);
    return check_day(visit->campaign, submission.sheet, error) ? judge(visit, &submission, error)
                                                               : NULL;
}

static char *write_receipt(const Visit *visit, const FiledSheet *filed, const PublicKey *signer,
                           const json_t *errors)
{
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, filed->body);
    g_autofree char *fingerprint = public_key_fingerprint(signer);
    g_autofree char *text =
        g_strdup_printf("RECEIPT\nCampaign: %s\nSeat: %s\nDay: %d\nRevision: %d\nReceived: %s\n"
                        "Sheet SHA-256:\n %s\nSigned by: %s\nLines refused: %zu\n",
                        visit->campaign->slug, visit->scenario->seats[filed->tenure.seat].id,
                        filed->day, filed->revision, instant_text(filed->received_at).text, digest,
                        fingerprint, json_array_size(errors));
    return sshsig_sign(&visit->service->key, NAMESPACE_RECEIPT, text);
}

static bool check_admissible(const Campaign *campaign, const FiledSheet *filed,
                             const Precedent *precedent, GError **error)
{
    if (campaign->status == STATUS_OPEN && filed->received_at >= campaign->next_deadline)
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

static json_t *file_sheet(Visit *visit, const Submission *submission, FiledSheet filed,
                          const PublicKey *signer, GError **error)
{
    g_autoptr(json_t) answer = judge(visit, submission, error);
    if (!answer)
        return NULL;
    const json_t *errors = json_object_get(answer, "errors");
    g_autofree char *errors_text = json_dumps(errors, JSON_COMPACT);
    g_autofree char *receipt = write_receipt(visit, &filed, signer, errors);
    filed.errors = errors_text;
    filed.receipt = receipt;
    if (!store_add_sheet(visit->db, &filed, error) || !db_commit(visit->db, error))
        return NULL;
    json_object_set_new(answer, "receipt", json_string(receipt));
    if (visit->campaign->quick && nightly_resolve_if_all_in(visit, filed.day))
        json_object_set_new(answer, "resolved", json_true());
    return g_steal_pointer(&answer);
}

json_t *intake_submit(Visit *visit, GBytes *signed_sheet, bool *repeated, GError **error)
{
    g_auto(Signed) document = {0};
    g_auto(Submission) submission = {0};
    if (!sshsig_verify(signed_sheet, NAMESPACE_ORDERS, &document, error) ||
        !read_header(visit, document.message, &submission, error))
        return NULL;

    /* The clock is read under the lock, so a sheet that is not late is one that the day will use.
     */
    if (!visit_lock(visit, LOCK_SHARED, error))
        return NULL;
    g_autoptr(Player) player =
        store_lock_player(visit->db, visit->campaign->id, submission.seat, error);
    if (!player)
        return NULL;
    FiledSheet filed = {
        .tenure = player->tenure,
        .day = submission.sheet->day,
        .revision = submission.sheet->revision,
        .origin = ORIGIN_SIGNATURE,
        .body = document.message,
        .signature = document.signature,
        .received_at = visit->service->clock(),
    };
    g_auto(Precedent) precedent = {0};
    if (!store_find_precedent(visit->db, &filed, &document.signer, &precedent, error))
        return NULL;
    if (!precedent.key_is_held)
        return FAIL_NULL(error, PROBLEM_FORBIDDEN,
                         "The sheet is signed with a key that seat %s does not hold. Enrol the key "
                         "first.",
                         visit->scenario->seats[submission.seat].id);

    /* Whoever has seen a signed sheet can send it again, so this answer gives nothing new away. */
    *repeated = precedent.receipt;
    if (*repeated)
        return json_pack("{si si so ss}", "day", filed.day, "revision", filed.revision, "errors",
                         json_loads(precedent.errors, 0, NULL), "receipt", precedent.receipt);
    if (!check_day(visit->campaign, submission.sheet, error) ||
        !check_admissible(visit->campaign, &filed, &precedent, error))
        return NULL;
    return file_sheet(visit, &submission, filed, &document.signer, error);
}

json_t *intake_standing(Visit *visit, int day, GError **error)
{
    g_autoptr(FiledSheet) sheet = NULL;
    if (!visit_require(visit, ROLE_SEAT, error) ||
        !store_standing_sheet(visit->db, visit->campaign->id, day, visit->tenure.seat, &sheet,
                              error))
        return NULL;
    if (!sheet)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "This seat has no sheet for day %d.", day);
    g_autofree char *text = text_decode(sheet->body, "The sheet", error);
    if (!text)
        return NULL;
    /* A newcomer starts again from revision 1, whatever the sheet that they inherit says. */
    int next = sheet->tenure.epoch == visit->tenure.epoch ? sheet->revision + 1 : 1;
    return json_pack("{si si si ss ss ss so ss}", "day", day, "revision", sheet->revision,
                     "next_revision", next, "sheet", text, "origin", sheet->origin, "received_at",
                     instant_text(sheet->received_at).text, "errors",
                     json_loads(sheet->errors, 0, NULL), "receipt", sheet->receipt);
}
