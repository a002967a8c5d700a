/* A message that has come in, taken apart by GMime. Nothing here knows about campaigns. */
#pragma once

#include "rules/core/arena.h"
#include "server/store/inbox.h"

enum { MAIL_BYTES_MAX = 10 * 1024 * 1024 };

typedef struct {
    Arena *arena;
    const char *from; /* the one address in From, or nullptr */
    GPtrArray *recipients;
    const char *subject;
    bool automatic; /* a bounce, an out-of-office reply, list mail, or our own */
    Postmark postmark;

    /* Each is UTF-8 with LF line ends, or nullptr. Flowed text has been joined up. */
    const char *plain, *html;
    GPtrArray
        *parts; /* GBytes of each part that could hold a sheet, as it was before it was encoded */
    GBytes *plain_part; /* the one that `plain` came from, or nullptr */
} Letter;

/* nullptr if the bytes are no message, or a hostile one. `recipient` is the envelope's, or nullptr.
 */
Letter *letter_read(GBytes *raw, const char *recipient, Instant now);
void letter_free(Letter *letter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Letter, letter_free)

/* What its writer wrote, as text. HTML is parsed for it, so call this only for a known sender. */
const char *letter_text(Letter *letter);
