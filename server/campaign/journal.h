/*
 * Putting things on the record: entries, and the signed records that cover them. The visit must
 * hold the campaign's lock, and for signing, the exclusive one.
 */
#pragma once

#include "server/campaign/visit.h"
#include "server/record/entry.h"
#include "server/record/statement.h"

enum { REASON_CHARACTERS_MAX = 1000 };

/* An entry of this kind for the open day, with `fields`, which it takes. */
json_t *journal_entry(const Visit *visit, const char *kind, json_t *fields);

/* Each of these takes what it is given. */
bool journal_add_all(Visit *visit, json_t *entries, GError **error);
bool journal_add(Visit *visit, json_t *entry, GError **error);

/* Also mails it to the seats that may read it. */
bool journal_add_and_mail(Visit *visit, json_t *entry, GError **error);

/* Mails every seat a notice that only the GM's log keeps, since no report should repeat it. */
bool journal_broadcast(Visit *visit, const char *heading, const char *text, GError **error);

/* "GM 2", or "the operator". */
json_t *journal_author(const Visit *visit);

/* Tells every seat what a fogged GM has done, as in "replaced a player". Others' deeds are not
 * told. */
bool journal_announce(Visit *visit, const char *deed, GError **error);

/* Signs the next record, with `particulars`, which it takes. Stores nothing. */
char *journal_sign(Visit *visit, RecordKind kind, json_t *particulars, Digest *hash,
                   GError **error);

/* A day's part in a record. */
typedef struct {
    const World *world;
    const json_t *rolls; /* nullptr for the opening */
} Evening;

/*
 * Draws a new seed, and signs and stores the next record, with its day if `evening` is not nullptr.
 * The caller saves the campaign.
 */
bool journal_seal(Visit *visit, RecordKind kind, const Evening *evening, json_t *particulars,
                  GError **error);
