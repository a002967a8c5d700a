#include "server/campaign/submission.h"

#include "rules/core/forecast.h"
#include "rules/core/standing.h"
#include "rules/core/words.h"
#include "server/campaign/morning.h"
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
    if ((astray || submission->seat == NONE) && !visit_may_look(visit, nullptr))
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
    g_autoptr(GError) fault = nullptr;
    submission->sheet = sheet_read_reply(submission->arena, text, implied, &fault);
    if (!submission->sheet)
        return FAIL(error, PROBLEM_INVALID, "The sheet was not taken: %s", fault->message);
    return check_belongs(visit, submission, error);
}

bool submission_check_day(const Visit *visit, int day, GError **error)
{
    const Campaign *campaign = visit->campaign;
    if (!visit_require_running(visit, error))
        return false;
    if (day < campaign->day)
        return FAIL(error, PROBLEM_CONFLICT,
                    "The sheet is for day %d, which is closed. Day %d is open.", day,
                    campaign->day);
    if (day == campaign->day && campaign_is_closed(campaign))
        return FAIL(error, PROBLEM_CONFLICT,
                    "Orders for day %d are closed, and it waits for the GM. To order for the day "
                    "after, head your sheet or reply with DAY %d.",
                    day, day + 1);
    if (day > campaign->day + DAYS_AHEAD_MAX)
        return FAIL(error, PROBLEM_CONFLICT,
                    "The sheet is for day %d, but the limit is %d days ahead. Day %d is open.", day,
                    DAYS_AHEAD_MAX, campaign->day);
    return true;
}

bool submission_open(Visit *visit, Submission *submission, GError **error)
{
    if (submission->roster)
        return true;
    const View *view = morning_view(visit, visit->scenario->seats[submission->seat].side, error);
    if (!view)
        return false;
    arena_own(submission->arena, (View *)view, (GDestroyNotify)view_unref);
    submission->roster = roster_new(submission->arena, view);
    if (submission->sheet && submission->sheet->day > view->scenario->days)
        return FAIL(error, PROBLEM_CONFLICT,
                    "The sheet is for day %d, but the campaign ends with day %d. Day %d is open.",
                    submission->sheet->day, view->scenario->days, view->day + 1);
    return true;
}

const Sheet *submission_parse_filed(const Submission *submission, const FiledSheet *filed)
{
    g_autofree char *text = filed ? text_decode(filed->body, "The sheet", nullptr) : nullptr;
    return text ? sheet_read(submission->arena, text, nullptr) : nullptr;
}

const Orders *submission_read_filed(const Submission *submission, const FiledSheet *filed)
{
    const Sheet *sheet = submission_parse_filed(submission, filed);
    return sheet ? orders_read(submission->arena, submission->roster, submission->seat, sheet)
                 : nullptr;
}

static json_t *list_remarks(const Sheet *sheet, const Orders *orders, int open)
{
    json_t *remarks = json_array();
    if (sheet->day > open)
        json_array_append_new(
            remarks, json_sprintf("This is for a later day: day %d is open. It was checked against "
                                  "today's position, and will be read again on day %d.",
                                  open, sheet->day));
    EACH (const SheetLetter, letter, orders->letters)
        json_array_append_new(
            remarks, json_sprintf("Your letter to %s leaves with the day's orders.", letter->to));
    if (sheet->away_from)
        json_array_append_new(remarks, json_sprintf("You are away from day %d to day %d.",
                                                    sheet->away_from, sheet->away_until));
    if (sheet->ready)
        json_array_append_new(
            remarks, json_string("You are READY, so the day may run before its deadline."));
    return remarks;
}

json_t *submission_judge(const Submission *submission)
{
    const View *view = roster_view(submission->roster);
    const Sheet *sheet = submission->sheet;
    bool ahead = sheet->day > view->day + 1;
    g_autoptr(Pathfinder) paths = pathfinder_new(&view->scenario->map);
    const Orders *orders =
        orders_read(submission->arena, submission->roster, submission->seat, sheet);
    Forecast forecast = ahead ? forecast_blank(submission->arena)
                              : forecast_make(submission->arena, view, orders, paths);

    g_autoptr(GString) standing = g_string_new(nullptr);
    standing_append_lines(standing, view, submission->seat, orders, nullptr);
    json_t *answer =
        json_pack("{si si so so ss*}", "day", sheet->day, "revision", sheet->revision, "errors",
                  report_line_errors(orders), "remarks", list_remarks(sheet, orders, view->day + 1),
                  "standing", ahead ? nullptr : standing->str);
    report_add_forecast(answer, view, &forecast, submission->seat);
    return answer;
}

/* The lines of a sheet for a later day that give orders to none of those that `newer` orders. */
static void append_untouched(GString *text, const Submission *submission, const Sheet *older)
{
    GHashTable *named = arena_table(submission->arena);
    const Sheet *sheets[] = {submission->sheet, older};
    for (int i = 0; i < 2; i++) {
        const void *subject = nullptr;
        EACH (const SheetLine, line, sheets[i]->lines) {
            g_autofree char *name = g_strndup(line->text, strcspn(line->text, ":"));
            Subject found;
            if (strchr(line->text, ':') &&
                !roster_find(submission->roster, submission->seat, g_strchomp(name), false, &found))
                subject = found.unit ? (const void *)found.unit : found.depot;
            const char *key = arena_printf(submission->arena, "%p", subject);
            if (i == 0)
                g_hash_table_add(named, (char *)key);
            else if (!line->after_end && !g_hash_table_contains(named, key))
                g_string_append_printf(text, "%s\n", line->text);
        }
    }
}

GBytes *submission_merge(const Submission *submission, const FiledSheet *standing, int revision)
{
    Sheet header = *submission->sheet;
    header.revision = revision;
    GString *text = g_string_new(nullptr);
    sheet_append_header(text, &header);
    EACH (const SheetLine, line, header.lines)
        g_string_append_printf(text, "%s\n", line->text);
    g_string_append_c(text, '\n');

    const View *view = roster_view(submission->roster);
    const Sheet *older = submission_parse_filed(submission, standing);
    /* Today's standing orders would be stale by a later day, so only its own sheet is carried over.
     */
    if (header.day == view->day + 1)
        standing_append_lines(text, view, submission->seat,
                              submission_read_filed(submission, standing),
                              orders_read(submission->arena, submission->roster, submission->seat,
                                          submission->sheet));
    else if (older)
        append_untouched(text, submission, older);
    sheet_append_extras(text, &header, older);
    return g_string_free_to_bytes(g_string_append(text, "END\n"));
}
