/* The signed records, and the superseding of what a rollback leaves behind. */
#pragma once

#include "server/store/campaigns.h"

typedef struct {
    char *text;    /* with its signature */
    char *rolls;   /* JSON, or nullptr */
    GBytes *world; /* for one that has a day, like `seed`; otherwise nullptr */
    Seed seed;
} StoredRecord;

/* `day` is the id of its day, or 0. `rolls` may be nullptr. */
bool store_add_record(Db *db, gint64 campaign, int number, const char *text, gint64 day,
                      const json_t *rolls, GError **error);

/* All of a campaign's StoredRecords, in order. */
GPtrArray *store_list_records(Db *db, gint64 campaign, GError **error);

/* A list of the digests, in hexadecimal, of the sheets that the next record is to cover. */
json_t *store_unsealed_sheets(Db *db, const Campaign *campaign, GError **error);

/*
 * Supersedes what the resolving of `day` made, with its unsent reports. With `later`, also
 * everything of the days after it. entry_outlasts and filed_sheet_outlasts say the same of an
 * archive.
 */
bool store_supersede(Db *db, const Campaign *campaign, int day, bool later, GError **error);
