/* Mail that is to go out. It is queued in the transaction of its cause, and leaves after the
 * commit. */
#pragma once

#include "rules/core/document.h"
#include "server/store/campaigns.h"
#include "server/store/seats.h"

/* Each is also the name of a template in templates/mails. */
#define MAIL_INVITATION "invitation"
#define MAIL_REPORT "report"
#define MAIL_RECEIPT "receipt"
#define MAIL_REMINDER "reminder"
#define MAIL_ANSWER "answer"
#define MAIL_KEY "key"
#define MAIL_NOTICE "notice"
#define MAIL_CONFIRMATION "confirmation"
#define MAIL_GAZETTE "gazette"

/* No seat is sent more mail of one kind in an hour, whatever it or anyone in its name does. */
enum { MAILS_AN_HOUR_MAX = 40 };

/* Queues nothing if the seat has no address. `details` may be nullptr. */
bool store_queue_for_seat(Db *db, Tenure seat, const char *kind, int day, const json_t *details,
                          GError **error);

/* Queues nothing if `recipient` is nullptr. */
bool store_queue_notice(Db *db, const Campaign *campaign, const char *recipient, const char *text,
                        GError **error);

/* The same for each GM who has an address. */
bool store_tell_gms(Db *db, const Campaign *campaign, const char *text, GError **error);

/* A notice with these details for each seat of a list of SeatIds that has an address. */
bool store_tell_seats(Db *db, const Campaign *campaign, const json_t *seats, const json_t *details,
                      GError **error);

/* A day's report for each seat with an address, and perhaps its gazette for each subscriber. */
bool store_queue_reports(Db *db, const Campaign *campaign, int day, bool gazette, GError **error);

/* One reminder a deadline for each player who has sent nothing, in every campaign where it is near.
 */
bool store_queue_reminders(Db *db, Instant now, GError **error);

typedef struct {
    gint64 id;
    Tenure seat; /* whose `seat` is NONE if it is not for a player */
    gint64 subscriber;
    char *kind, *recipient, *message_id;
    int mail_epoch;
    bool superseded; /* the seat has since got another player or address */
    int day;
    json_t *details;
    int attempts;
    Instant queued_at;
} Outgoing;

void outgoing_free(Outgoing *mail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outgoing, outgoing_free)

/* Takes the mail that is most overdue, which no other daemon will then try for some minutes. */
bool store_claim_mail(Db *db, Outgoing **mail, GError **error);

typedef enum { FATE_QUEUED, FATE_SENT, FATE_FAILED, FATE_DROPPED } Fate;

/* One that stays queued is due again in `delay_seconds`. */
bool store_settle_mail(Db *db, const Outgoing *mail, Fate fate, int delay_seconds,
                       const char *cause, GError **error);

/* A campaign's latest mail, newest first, with what has failed or is being retried ahead of the
 * rest. */
json_t *store_list_mail(Db *db, gint64 campaign, GError **error);

/* Queues a mail again as a new message, to where its seat's mail now goes. */
bool store_resend_mail(Db *db, gint64 campaign, gint64 id, GError **error);
