#include "server/mail/draft.h"

#include "server/campaign/access.h"
#include "server/campaign/intake.h"
#include "server/campaign/post.h"
#include "server/campaign/reports.h"
#include "server/mail/address.h"
#include "server/mail/reply_text.h"
#include "server/render/despatch.h"
#include "server/render/map_png.h"
#include "server/render/page_report.h"
#include "server/render/prose.h"

typedef struct {
    Visit *visit;
    const Outgoing *mail;
    Draft *draft;
    json_t *model;    /* for the template of the mail's own words, which are wrapped */
    const char *tail; /* text that is already set, to go under them */
    json_t *report;   /* if the mail shows one */
} Writing;

static const char *keep(const Writing *writing, char *text)
{
    return text ? arena_own(writing->draft->arena, text, g_free) : nullptr;
}

static void set_subject(const Writing *writing, const char *what)
{
    writing->draft->subject =
        arena_printf(writing->draft->arena, "[%s] %s", writing->visit->campaign->slug, what);
}

static bool add_report(Writing *writing, int day, GError **error)
{
    Visit *visit = writing->visit;
    writing->report = reports_read(visit, day, reports_own_eyes(visit), REPORT_FOR_A_MAP, error);
    if (!writing->report)
        return false;
    day = (int)field_number(writing->report, "day");
    writing->tail = keep(writing, despatch_report(writing->report, visit->scenario));
    set_subject(writing, day ? arena_printf(writing->draft->arena, "Report of day %d", day)
                             : "Your briefing");
    return true;
}

/* The link is made now, so that it is never stored. */
static bool add_invitation(Writing *writing, GError **error)
{
    Visit *visit = writing->visit;
    Token code;
    if (!add_report(writing, DAY_MORNING, error) ||
        !access_issue(visit->db, (Grant){visit->tenure, .use = TOKEN_INVITATION}, &code, 1, error))
        return false;
    json_object_set_new(writing->model, "link", access_link(visit->service, &code));
    set_subject(writing, writing->visit->campaign->day == 1 ? "Your invitation and briefing"
                                                            : "Your invitation");
    return true;
}

static bool add_daily_report(Writing *writing, GError **error)
{
    return add_report(writing, writing->mail->day, error);
}

static bool add_receipt(Writing *writing, GError **)
{
    const json_t *answer = writing->mail->details;
    bool faulty = json_array_size(json_object_get(answer, "errors")) > 0;
    writing->tail = keep(writing, despatch_answer(answer));
    set_subject(writing, arena_printf(writing->draft->arena, "Receipt for day %d, revision %d%s",
                                      writing->mail->day, (int)field_number(answer, "revision"),
                                      faulty ? ": some lines were refused" : ""));
    return true;
}

/* Whether a sheet is on file, and the orders in force. */
static bool add_status(Writing *writing, GError **error)
{
    Visit *visit = writing->visit;
    if (visit->campaign->status == STATUS_FINISHED)
        return true;
    g_autofree char *lines = intake_lines_in_force(visit, error);
    g_autoptr(json_t) filed = intake_standing(visit, visit->campaign->day, nullptr);
    if (filed)
        json_object_set(writing->model, "revision", json_object_get(filed, "revision"));
    writing->tail = arena_printf(writing->draft->arena, "THE ORDERS THAT NOW STAND\n\n%sEND\n",
                                 lines ? lines : "");
    return lines;
}

static bool add_reminder(Writing *writing, GError **error)
{
    const Campaign *campaign = writing->visit->campaign;
    if (!add_status(writing, error))
        return false;
    set_subject(writing, arena_printf(writing->draft->arena, "Reminder: no orders yet for day %d",
                                      campaign->day));
    writing->draft->stale = campaign->status != STATUS_OPEN ||
                            campaign->day != writing->mail->day ||
                            json_object_get(writing->model, "revision") ||
                            field_number(writing->mail->details, "reminds_of") !=
                                campaign->next_deadline / G_USEC_PER_SEC;
    return true;
}

static bool add_answer(Writing *writing, GError **error)
{
    const json_t *details = writing->mail->details;
    if (field_text(details, "report"))
        return add_report(writing, DAY_MORNING, error);
    if (field_text(details, "link")) {
        g_autoptr(json_t) link = access_add_device(writing->visit, error);
        json_object_set(writing->model, "link", json_object_get(link, "url"));
        set_subject(writing, "Your sign-in link");
        return link;
    }
    if (field_text(details, "trouble"))
        set_subject(writing, "Your mail was not used");
    else
        set_subject(writing, field_text(details, "help") ? "Help" : "Status");
    return add_status(writing, error);
}

static bool add_key(Writing *writing, GError **)
{
    set_subject(writing, "A new key can sign for your seat");
    return true;
}

static bool add_notice(Writing *writing, GError **)
{
    const char *heading = field_text(writing->mail->details, "heading");
    const char *text = field_text(writing->mail->details, "text");
    set_subject(writing, heading ? heading
                                 : arena_printf(writing->draft->arena, "Notice: %.*s",
                                                (int)strcspn(text, ".,:\n"), text));
    return true;
}

static bool add_confirmation(Writing *writing, GError **)
{
    const Service *service = writing->visit->service;
    const char *code = keep(writing, post_subscriber_code(service, writing->mail->subscriber));
    json_object_set_new(writing->model, "link",
                        json_sprintf("%s/subscribe/%s", service->public_url, code));
    set_subject(writing, "Confirm your subscription to the gazette");
    return true;
}

static bool add_gazette(Writing *writing, GError **error)
{
    Visit *visit = writing->visit;
    g_autoptr(GPtrArray) views =
        reports_history(visit, writing->mail->day, 1, AUDIENCE_PUBLIC, nullptr, error);
    if (!views)
        return false;
    /* A day that has been rolled back has no issue. */
    writing->draft->stale = visit->campaign->hidden || views->len == 0;
    if (writing->draft->stale)
        return true;
    json_t *issue = reports_gazette(visit, views->pdata[0], error);
    if (!issue)
        return false;
    const char *code =
        keep(writing, post_subscriber_code(visit->service, writing->mail->subscriber));
    writing->draft->unsubscribe =
        arena_printf(writing->draft->arena, "%s/unsubscribe/%s", visit->service->public_url, code);
    json_object_update_new(writing->model, issue);
    json_object_set_new(writing->model, "link", json_string(writing->draft->unsubscribe));
    set_subject(writing,
                arena_printf(writing->draft->arena, "The gazette of day %d", writing->mail->day));
    return true;
}

static const struct {
    const char *kind;
    bool (*add)(Writing *writing, GError **error);
} kinds[] = {
    {MAIL_INVITATION, add_invitation},
    {MAIL_REPORT, add_daily_report},
    {MAIL_RECEIPT, add_receipt},
    {MAIL_REMINDER, add_reminder},
    {MAIL_ANSWER, add_answer},
    {MAIL_KEY, add_key},
    {MAIL_NOTICE, add_notice},
    {MAIL_GAZETTE, add_gazette},
    {MAIL_CONFIRMATION, add_confirmation},
};

static json_t *open_model(const Visit *visit, const Outgoing *mail)
{
    const Campaign *campaign = visit->campaign;
    const Seat *seat =
        visit->role == ROLE_SEAT ? &visit->scenario->seats[visit->tenure.seat] : nullptr;
    g_autofree char *deadline = instant_local_text(campaign->next_deadline, campaign->timezone);
    json_t *model = json_pack("{ss ss ss ss ss? si ss ss sb sb}", "title", visit->scenario->title,
                              "slug", campaign->slug, "site", visit->service->public_url, "rules",
                              visit->scenario->rules->name, "command", seat ? seat->name : nullptr,
                              "open_day", campaign->day, "deadline", deadline, "timezone",
                              campaign->timezone, "signed_only", campaign->require_signatures,
                              status_names[campaign->status], true);
    templates_add_wording(model, visit->scenario->rules);
    if (!g_str_equal(mail->kind, MAIL_RECEIPT))
        json_object_update(model, mail->details);
    else
        json_object_set(model, "note", json_object_get(mail->details, "note"));
    return model;
}

/* Wraps each paragraph, but leaves alone a line that is indented, such as a link. */
static const char *set_text(const Writing *writing, const char *words)
{
    g_auto(GStrv) lines = g_strsplit(words, "\n", -1);
    g_autoptr(GString) text =
        g_string_new(writing->draft->reply_to ? "-- " REPLY_MARKER " --\n\n" : nullptr);
    for (char **line = lines; *line; line++) {
        if (**line == ' ')
            g_string_append_printf(text, "%s\n", *line);
        else if (**line || (text->len > 0 && !g_str_has_suffix(text->str, "\n\n")))
            prose_wrap(text, "", *line);
    }
    g_string_append(text, writing->tail ? writing->tail : "");
    return arena_text(writing->draft->arena, text->str);
}

static bool illustrate(const Writing *writing, const Scenario *scenario, const Templates *templates,
                       const char *words, GError **error)
{
    Draft *draft = writing->draft;
    draft->map = map_png(writing->report, scenario, error);
    if (!draft->map)
        return false;
    arena_own(draft->arena, draft->map, (GDestroyNotify)g_bytes_unref);
    g_autoptr(json_t) page = page_report(writing->report, scenario);
    json_object_update_missing(page, writing->model);
    json_object_update_new(page,
                           json_pack("{ss ss ss? ss?}", "marker", REPLY_MARKER, "words", words,
                                     "order_sheet", field_text(writing->report, "order_sheet"),
                                     "due", field_text(writing->report, "next_deadline_local")));
    draft->html = keep(writing, templates_render(templates, "mail", page));
    return true;
}

static bool write_words(Writing *writing, GError **error)
{
    size_t kind = 0;
    while (kind < G_N_ELEMENTS(kinds) && !g_str_equal(kinds[kind].kind, writing->mail->kind))
        kind++;
    if (kind == G_N_ELEMENTS(kinds))
        return FAIL(error, PROBLEM_UNAVAILABLE,
                    "This version cannot write mail of the kind \"%s\".", writing->mail->kind);
    return kinds[kind].add(writing, error);
}

Draft *draft_write(Service *service, const Outgoing *mail, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Draft) draft = ARENA_NEW(arena, Draft, 1);
    *draft = (Draft){arena, .stale = mail->superseded};
    if (draft->stale)
        return g_steal_pointer(&draft);
    g_autoptr(Visit) visit = visit_as(service, mail->seat, error);
    if (!visit)
        return nullptr;
    g_autoptr(json_t) model = open_model(visit, mail);
    Writing writing = {visit, mail, draft, .model = model};
    bool written = write_words(&writing, error);
    g_autoptr(json_t) report = writing.report;
    if (!written || draft->stale)
        return written ? g_steal_pointer(&draft) : nullptr;

    /* A reply is for the day that its writer was shown, however late this mail arrives. */
    int reply_day = g_str_equal(mail->kind, MAIL_RECEIPT) ? mail->day : visit->campaign->day;
    if (visit->role == ROLE_SEAT)
        draft->reply_to = keep(
            &writing, address_for_reply(service, mail->seat, mail->mail_epoch,
                                        report ? (int)field_number(report, "day") + 1 : reply_day));
    draft->slug = arena_text(arena, visit->campaign->slug);
    g_autoptr(ScenarioRef) scenario = scenario_ref(visit->scenario);
    g_clear_pointer(&visit, visit_close);

    const char *words = g_strstrip(
        (char *)keep(&writing, templates_render_mail(service->templates, mail->kind, model)));
    draft->text = set_text(&writing, arena_printf(arena, "%s\n", words));
    return !report || illustrate(&writing, scenario, service->templates, words, error)
               ? g_steal_pointer(&draft)
               : nullptr;
}

void draft_free(Draft *draft)
{
    arena_unref(draft->arena);
}
