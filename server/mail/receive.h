/* The one way in for mail, whether a mail server piped it, a program posted it, or IMAP fetched it.
 */
#pragma once

#include "server/campaign/service.h"

typedef enum {
    RECEIVED_IGNORED, /* automatic, or from a stranger: nothing changed, and nobody is answered */
    RECEIVED_BEFORE,  /* delivered twice */
    RECEIVED_FILED,
    RECEIVED_ANSWERED, /* a command, or something that its sender has been told is of no use */
} Received;

/* By Received. */
extern const char *const received_names[];

/* Deals with one message for good. It fails only if it should be given again later. */
bool mail_receive(Service *service, GBytes *raw, const char *recipient, Received *received,
                  GError **error);

/* The same for one from the mailbox. If it is over the limit, `raw` is its header alone. */
bool mail_collect(Service *service, GBytes *raw, bool too_large, Received *received,
                  GError **error);
