/* Mail that has come in, and how far each mailbox has been read. */
#pragma once

#include "rules/core/document.h"
#include "server/store/seats.h"

/* What tells a message from all others, however often and by whatever way it is delivered. */
typedef struct {
    TokenHash digest;
    Instant written_at;
    bool collected; /* from a mailbox, for whose last reading a day waits: so it is never late */
} Postmark;

/*
 * Notes a seat's message as dealt with, and says in `fresh` whether that is news. With `trouble`,
 * `message` is kept for the GM. Otherwise both are nullptr.
 */
bool store_note_mail(Db *db, const Postmark *postmark, Tenure seat, const char *trouble,
                     const char *message, bool *fresh, GError **error);

/* The latest that were of no use, each with its `seat` by number. */
json_t *store_list_unread(Db *db, gint64 campaign, GError **error);

typedef struct {
    gint64 validity, last_uid;
} Bookmark;

/* All zero for a mailbox that has not been read. */
bool store_read_bookmark(Db *db, const char *mailbox, Bookmark *bookmark, GError **error);
bool store_save_bookmark(Db *db, const char *mailbox, Bookmark bookmark, GError **error);
