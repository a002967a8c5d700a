/* The entries table: whatever goes on the record besides sheets and days. It is append-only. */
#pragma once

#include "server/store/campaigns.h"

/* Adds a list of entries under a record's number. The campaign must be locked, if only shared. */
bool store_add_entries(Db *db, gint64 campaign, int record, const json_t *entries, bool superseded,
                       GError **error);

/* Each of these gives a list of entries, oldest first. */

/* Those of a kind that stand and were made on the open day. */
json_t *store_entries_of_today(Db *db, const Campaign *campaign, const char *kind, GError **error);

/*
 * Those that stand, have readers, and are due from day `first` to `last`, but none that is still on
 * its way. `readers` is a list, or nullptr for all. Of very many, only the latest.
 */
json_t *store_entries_for(Db *db, const Campaign *campaign, const json_t *readers, int first,
                          int last, GError **error);

/* Every ruling there has been, each with "superseded" added. */
json_t *store_list_rulings(Db *db, gint64 campaign, GError **error);

/* Every entry from record `first` on, each as [record, entry]. */
json_t *store_list_entries(Db *db, gint64 campaign, int first, GError **error);

bool store_count_rulings(Db *db, gint64 campaign, gint64 *count, GError **error);

/* How many letters this reader has written on the open day. */
bool store_count_letters(Db *db, const Campaign *campaign, const char *reader, gint64 *count,
                         GError **error);

bool store_supersede_ruling(Db *db, gint64 campaign, int number, GError **error);
