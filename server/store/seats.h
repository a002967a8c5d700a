/* Who holds each seat, and the tokens and keys that prove it. */
#pragma once

#include "rules/core/scenario.h"
#include "server/auth/sshsig.h"
#include "server/auth/token.h"
#include "server/record/filed.h"
#include "server/store/db.h"

typedef struct {
    Tenure tenure;
    char *name, *email;
    bool caretaker;
    int mail_epoch;
    int missed;    /* days, since its player last sent a sheet */
    bool stood_in; /* the caretaker played its last day */
    int away_from, away_until;
    bool concedes;
} Player;

void player_free(Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

bool store_add_seats(Db *db, gint64 campaign, int count, GError **error);

/* Locks the seat until the transaction ends. */
Player *store_lock_player(Db *db, gint64 campaign, SeatId seat, GError **error);

/* By SeatId. */
GPtrArray *store_list_players(Db *db, gint64 campaign, GError **error);
/* The seats with this address, whatever its case: those in the newest running campaign first. */
GPtrArray *store_find_players(Db *db, const char *email, GError **error);

bool store_save_player(Db *db, const Player *player, GError **error);

/* After a day: which seats missed it, and which the caretaker played. Each is a list of SeatIds. */
bool store_note_attendance(Db *db, gint64 campaign, const json_t *missed, const json_t *stood_in,
                           GError **error);

/* By SeatId: {"joined", "sheet": {"revision", "origin", "ready", "refused"} for `day`,
 * "mail_error"}. */
json_t *store_survey_seats(Db *db, gint64 campaign, int day, GError **error);

typedef enum {
    TOKEN_ACCESS,
    TOKEN_INVITATION, /* used once, to take over a seat */
    TOKEN_DEVICE,     /* used once, to share it with another browser or program */
} TokenUse;

typedef struct {
    Tenure tenure;
    TokenUse use;
    Instant expires; /* or 0 */
    bool fogged;     /* it is a fogged GM's; found, and never stored */
} Grant;

/* Stores `count` hashes, for the grant's seat and those after it. */
bool store_add_tokens(Db *db, Grant first, const TokenHash *hashes, int count, GError **error);

/* `grant->tenure.campaign` is 0 if the token is unknown or revoked. */
bool store_find_token(Db *db, const TokenHash *hash, Grant *grant, GError **error);

/* Says in `found` whether it was there to remove. */
bool store_remove_token(Db *db, const TokenHash *hash, bool *found, GError **error);

typedef struct {
    gint64 id;
    PublicKey key;
    char *comment;
    Instant enrolled_at;
} EnrolledKey;

/* The keys that the seat holds, oldest first. */
GPtrArray *store_list_keys(Db *db, Tenure tenure, GError **error);
bool store_add_key(Db *db, Tenure tenure, const PublicKey *key, const char *comment, bool *added,
                   GError **error);
bool store_revoke_key(Db *db, Tenure tenure, gint64 id, PublicKey *key, GError **error);
