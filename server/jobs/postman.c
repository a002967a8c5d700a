#include "server/jobs/postman.h"

#include "server/jobs/ticker.h"
#include "server/mail/compose.h"
#include "server/mail/mailbox.h"

enum { LONGEST_RETRY_SECONDS = 30 * 60, RETRY_DOUBLINGS_MAX = 20 };

static constexpr GTimeSpan idle_sleep = G_TIME_SPAN_SECOND / 2;
static constexpr GTimeSpan shortest_sleep = 20 * G_TIME_SPAN_MILLISECOND;
static constexpr GTimeSpan give_up_after = 4 * G_TIME_SPAN_DAY;
static constexpr GTimeSpan poll_interval = G_TIME_SPAN_MINUTE;

/* Days wait this long for a mailbox that cannot be read, which is meanwhile tried this often. */
static constexpr GTimeSpan mailbox_patience = 5 * G_TIME_SPAN_MINUTE;
static constexpr GTimeSpan retry_interval = 5 * G_TIME_SPAN_SECOND;

struct Postman {
    Service *service;
    Transport transport;
    Remote *mailbox;
    Ticker *sender, *collector;
    Instant reminded_at, polled_at, failing_since;
    GError *poll_failure;
    gint64 busy_at; /* when it last had mail to send */
};

static bool take_next(Postman *postman, Outgoing **mail, GError **error)
{
    g_autoptr(Db) db = pool_take(postman->service->pool, "/outbox", error);
    Instant now = postman->service->clock();
    if (db && ABS(now - postman->reminded_at) >= G_TIME_SPAN_SECOND) {
        postman->reminded_at = now;
        if (!store_queue_reminders(db, now, error))
            return false;
    }
    return db && store_claim_mail(db, mail, error);
}

static bool tell_gm(Db *db, const Outgoing *mail, const char *cause, GError **error)
{
    g_autoptr(Campaign) campaign = store_read_campaign(db, mail->seat.campaign, error);
    g_autofree char *text =
        g_strdup_printf("A %s could not be sent to %s: %s\nYou can send it again from your page.",
                        mail->kind, mail->recipient, cause);
    return campaign && store_tell_gms(db, campaign, text, error);
}

/* `cause` is nullptr unless it failed. A failure that may pass is tried again, at growing
 * intervals.
 */
static bool settle(const Postman *postman, const Outgoing *mail, Fate fate, const char *cause,
                   GError **error)
{
    if (fate == FATE_QUEUED && postman->service->clock() - mail->queued_at > give_up_after)
        fate = FATE_FAILED;
    int delay = MIN(1 << MIN(mail->attempts - 1, RETRY_DOUBLINGS_MAX), LONGEST_RETRY_SECONDS);
    g_autoptr(Db) db = pool_take(postman->service->pool, "/outbox", error);
    bool worth_telling = fate == FATE_FAILED && mail->seat.seat != NONE;
    return db && db_begin(db, error) && store_settle_mail(db, mail, fate, delay, cause, error) &&
           (!worth_telling || tell_gm(db, mail, cause, error)) && db_commit(db, error);
}

static GTimeSpan send_next(void *context, GError **error)
{
    static const Fate fates[] = {[SENDING_DONE] = FATE_SENT,
                                 [SENDING_DEFERRED] = FATE_QUEUED,
                                 [SENDING_DOWN] = FATE_QUEUED,
                                 [SENDING_REFUSED] = FATE_FAILED};
    Postman *postman = context;
    g_autoptr(Outgoing) mail = nullptr;
    if (!take_next(postman, &mail, error))
        return idle_sleep;
    /* Mail comes in runs, so it looks again soon after some, and less often as the lull goes on. */
    if (!mail)
        return CLAMP((g_get_monotonic_time() - postman->busy_at) / 4, shortest_sleep, idle_sleep);
    postman->busy_at = g_get_monotonic_time();
    g_autoptr(GError) failure = nullptr;
    g_autoptr(Draft) draft = draft_write(postman->service, mail, &failure);
    Sending sending = SENDING_DEFERRED;
    if (draft && !draft->stale) {
        g_autoptr(GBytes) message = compose_message(postman->service->mail_from, mail, draft);
        sending = transport_send(&postman->transport, postman->service->mail_from, mail->recipient,
                                 message, &failure);
        Metrics *metrics = &postman->service->metrics;
        ++*(sending == SENDING_DONE ? &metrics->mails_sent : &metrics->mails_not_sent);
    }
    if (!settle(postman, mail, draft && draft->stale ? FATE_DROPPED : fates[sending],
                failure ? failure->message : nullptr, error))
        return idle_sleep;
    if (sending != SENDING_DOWN)
        return 0;
    g_propagate_error(error, g_steal_pointer(&failure));
    return idle_sleep;
}

/* Whether a minute has passed, or a day waits for the mailbox to be read. */
static bool is_poll_due(const Postman *postman, Instant now, GError **error)
{
    Instant deadline = 0;
    g_autoptr(Db) db = pool_take(postman->service->pool, "/mail", error);
    if (!db || !store_next_deadline(db, &deadline, error))
        return false;
    GTimeSpan rest = ABS(now - postman->polled_at);
    bool awaited = deadline <= now && deadline > postman->service->mail_read_until;
    return rest >= poll_interval || (awaited && (!postman->poll_failure || rest >= retry_interval));
}

static void poll_mailbox(Postman *postman, Instant now)
{
    postman->polled_at = now;
    if (!postman->poll_failure)
        postman->failing_since = now;
    g_clear_error(&postman->poll_failure);
    if (mailbox_collect(postman->service, postman->mailbox, &postman->poll_failure) ||
        now - postman->failing_since >= mailbox_patience)
        postman->service->mail_read_until = now;
}

static GTimeSpan collect_if_due(void *context, GError **error)
{
    Postman *postman = context;
    Instant now = postman->service->clock();
    if (is_poll_due(postman, now, error))
        poll_mailbox(postman, now);
    if (postman->poll_failure && !*error)
        *error = g_error_copy(postman->poll_failure);
    return idle_sleep;
}

Postman *postman_start(Service *service, Transport transport, Remote *mailbox)
{
    Postman *postman = g_new(Postman, 1);
    *postman = (Postman){service, transport, .mailbox = mailbox, .busy_at = g_get_monotonic_time()};
    postman->sender = ticker_start("Mail cannot be sent", send_next, postman);
    if (mailbox) {
        service->mail_read_until = 0;
        postman->collector = ticker_start("The mailbox cannot be read", collect_if_due, postman);
    }
    return postman;
}

void postman_stop(Postman *postman)
{
    if (postman->transport.relay)
        g_atomic_int_set(&postman->transport.relay->abandoned, true);
    if (postman->mailbox) {
        g_atomic_int_set(&postman->mailbox->abandoned, true);
        ticker_stop(postman->collector);
    }
    ticker_stop(postman->sender);
    g_clear_error(&postman->poll_failure);
    g_free(postman);
}
