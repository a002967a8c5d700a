/*
 * What the server signs. Each record is a statement in JSON with its signature after it, and holds
 * the hash of the statement before. docs/proof.md gives the fields.
 */
#pragma once

#include "rules/core/dice.h"
#include "rules/core/system.h"
#include "server/record/digest.h"

enum { ARCHIVE_FORMAT = 1 };

#define ARCHIVE_BYTES_MAX (512UL * 1024 * 1024)
#define ARCHIVE_TOO_LARGE "The limit for an archive is 512 MB."
#define NAMESPACE_RECORD "etape-record"

typedef enum {
    RECORD_OPENING,
    RECORD_DAY,
    RECORD_REOPENING, /* of the day that was open, with a new seed */
    RECORD_ROLLBACK,
    RECORD_EXPORT,
    RECORD_IMPORT, /* follows an export, and is the only one that may have a new key */
} RecordKind;

/* By RecordKind, then nullptr. */
extern const char *const record_kinds[];

/* What a day needs of this program to come out the same: {"name", "version", "snapshot"}. */
json_t *statement_rules(const RuleSystem *rules);

/* Dice that list what they roll, each as {"for", "faces", "die"}. */
typedef struct {
    Dice dice;
    json_t *rolls;
} LoggedDice;

LoggedDice logged_dice(const Seed *seed);
void logged_dice_clear(LoggedDice *logged);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoggedDice, logged_dice_clear)
