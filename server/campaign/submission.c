#include "server/campaign/submission.h"

#include "rules/core/forecast.h"
#include "rules/core/standing.h"
#include "rules/core/words.h"
#include "server/render/report.h"

void submission_clear(Submission *submission)
{
    g_clear_pointer(&submission->arena, arena_unref);
}

static bool check_belongs(const Visit *visit, Submission *submission, GError **error)
{
    const Campaign *campaign = visit->campaign;
    const Sheet *sheet = submission->sheet;
    bool astray = !g_str_equal(words_fold(submission->arena, sheet->campaign),
                               words_fold(submission->arena, campaign->slug));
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
    if (visit->role == ROLE_SEAT && submission->seat != visit->tenure.seat)
        return FAIL(error, PROBLEM_FORBIDDEN, "The sheet is for seat %s, but yours is %s.",
                    visit->scenario->seats[submission->seat].id,
                    visit->scenario->seats[visit->tenure.seat].id);
    return true;
}

bool submission_read(const Visit *visit, GBytes *bytes, const Sheet *implied,
                     Submission *submission, GError **error)
{
    if (g_bytes_get_size(bytes) > SHEET_BYTES_MAX)
        return FAIL(error, PROBLEM_TOO_LARGE, "The limit for a sheet is 256 KB.");
    g_autofree char *text =
        g_bytes_get_size(bytes) ? text_decode(bytes, "The sheet", error) : g_strdup("");
    if (!text)
        return false;
    if (!submission->arena)
        submission->arena = arena_new();
    g_autoptr(GError) fault = NULL;
    submission->sheet = sheet_read_reply(submission->arena, text, implied, &fault);
    if (!submission->sheet)
        return FAIL(error, PROBLEM_INVALID, "The sheet was not taken: %s", fault->message);
    return check_belongs(visit, submission, error);
}

bool submission_check_day(const Campaign *campaign, int day, GError **error)
{
    if (campaign->status == STATUS_FINISHED)
        return FAIL(error, PROBLEM_CONFLICT, "The campaign ended with day %d.", campaign->day - 1);
    if (day == campaign->day)
        return true;
    return FAIL(error, PROBLEM_CONFLICT, "The sheet is for day %d, which %s. Day %d is open.", day,
                day < campaign->day ? "is closed" : "has not come", campaign->day);
}

bool submission_open(Visit *visit, Submission *submission, GError **error)
{
    DayRecord yesterday;
    if (submission->roster)
        return true;
    if (!store_find_day(visit->db, visit->campaign->id, visit->campaign->day - 1, &yesterday,
                        error))
        return false;
    const View *view =
        visit_view(visit, &yesterday, visit->scenario->seats[submission->seat].side, error);
    if (!view)
        return false;
    arena_own(submission->arena, (View *)view, (GDestroyNotify)view_unref);
    submission->roster = roster_new(submission->arena, view);
    return true;
}

const Orders *submission_read_filed(const Submission *submission, const FiledSheet *filed)
{
    if (!filed)
        return NULL;
    g_autofree char *text = text_decode(filed->body, "The sheet", NULL);
    return orders_read(submission->arena, submission->roster, submission->seat,
                       sheet_read(submission->arena, text, NULL));
}

json_t *submission_judge(const Submission *submission)
{
    const View *view = roster_view(submission->roster);
    g_autoptr(Pathfinder) paths = pathfinder_new(&view->scenario->map);
    const Orders *orders =
        orders_read(submission->arena, submission->roster, submission->seat, submission->sheet);
    Forecast forecast = forecast_make(submission->arena, view, orders, paths);
    g_autoptr(GString) standing = g_string_new(NULL);
    standing_append_lines(standing, view, submission->seat, orders, NULL);
    json_t *answer = json_pack("{si si so ss}", "day", submission->sheet->day, "revision",
                               submission->sheet->revision, "errors", report_line_errors(orders),
                               "standing", standing->str);
    report_add_forecast(answer, view, &forecast, submission->seat);
    return answer;
}
