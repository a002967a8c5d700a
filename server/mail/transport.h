/* How mail leaves: by SMTP, or with no relay, into a Maildir. */
#pragma once

#include "server/mail/remote.h"

typedef struct {
    Remote *relay; /* or nullptr */
    const char *maildir;
} Transport;

typedef enum {
    SENDING_DONE,
    SENDING_DEFERRED, /* the relay would not take this message now */
    SENDING_DOWN,     /* it would take none: it is unreachable, or will not have us */
    SENDING_REFUSED,  /* it will never take this one */
} Sending;

/* Sets `error` unless the result is SENDING_DONE. */
Sending transport_send(const Transport *transport, const char *from, const char *to,
                       GBytes *message, GError **error);
