/* Mail as players see it: a real SMTP relay, what arrives, and what they write back. */
#pragma once

#include "tests/support/club.h"

typedef struct {
    char *folder, *address; /* "127.0.0.1:PORT" */
    GPid pid;
} Relay;

/* Defers the first `failures` messages. With `pem`, it demands TLS and the password "secret". */
Relay relay_start(int failures, const char *pem);
/* Takes it down, and brings it back at the same address, now deferring nothing. */
void relay_stop(Relay *relay);
void relay_restart(Relay *relay);

void relay_clear(Relay *relay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Relay, relay_clear)

typedef struct {
    const char *to, *subject, *reply_to, *id, *text, *raw;
} Mail;

/* Waits for the club's next mail to `to` with `subject` in its subject, and takes it. `folder` is
 * a relay's, or nullptr for the daemon's Maildir. */
Mail mail_await(Club *club, const char *folder, const char *to, const char *subject);

/* Gives a seat an address, and returns its invitation. */
Mail mail_invite(Club *club, const char *folder, const char *seat, const char *address);

/* A whole message in answer to `mail`. `rest` is any further headers, a blank line and the body. */
const char *mail_answer(Club *club, const Mail *mail, const char *rest);

/* Hands a message to the gateway, and returns what became of it. */
const char *mail_post(Club *club, const char *message);
