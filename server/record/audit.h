/* Checks an archive: its chain, every signature and commitment, and a replay of every day. */
#pragma once

#include "rules/core/world.h"
#include "server/auth/sshsig.h"
#include "server/record/filed.h"
#include "server/record/statement.h"

typedef struct {
    RecordKind kind;
    int day; /* that it resolved, or else that was open after it */
    json_t *archived, *statement;
    Digest hash;
    PublicKey signer;
    GBytes *world; /* for a day or the opening, like `superseded` */
    Seed seed;
    bool superseded;
} AuditedRecord;

typedef struct {
    json_t *entry;
    int record;
    bool superseded;
} AuditedEntry;

typedef struct {
    Arena *arena;
    json_t *document; /* the scenario */
    const World *opening;
    GPtrArray *records, *entries;
    GPtrArray *sheets; /* of FiledSheets */
    int replayed;      /* days */
    /* The first of those that could not be, since other rules resolved it, or nullptr. */
    const AuditedRecord *unreplayed;

    /* While it is being checked. */
    int open_day;
    const char *commitment;
    GHashTable *keys;     /* by seat, epoch and key */
    GHashTable *standing; /* FiledSheets, by day and seat */
    GPtrArray *rulings;   /* AuditedEntries */
    GPtrArray *days;      /* the AuditedRecords that stand, by day */
} Audit;

/* Fails, naming the first thing that does not hold. `archive` must outlive the result. */
Audit *audit_archive(json_t *archive, GError **error);
void audit_free(Audit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audit, audit_free)

/* The rest is shared by the files of the audit. Each checks its part of a record. */

bool audit_entries(Audit *audit, const AuditedRecord *record, GError **error);
bool audit_sheets(Audit *audit, const AuditedRecord *record, GError **error);
bool audit_day(Audit *audit, AuditedRecord *record, GError **error);

/* Marks what falls when a record opens a day again. */
void audit_supersede(Audit *audit, const AuditedRecord *record);

/* The sheet that stands for a seat's day, or nullptr. */
const FiledSheet *audit_standing_sheet(const Audit *audit, int day, SeatId seat);

#define DIFFERS(error, ...) FAIL(error, PROBLEM_INVALID, __VA_ARGS__)
