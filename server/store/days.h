/* Resolved days: the world, and the view that the public and each side was given. None ever
 * changes. */
#pragma once

#include "rules/core/view.h"
#include "server/record/digest.h"
#include "server/store/db.h"

typedef struct {
    gint64 id;
    int day;
    Seed seed;
    Instant deadline, resolved_at;
    Instant next_deadline; /* that of the day after, or 0 while that is open */
    Digest record_hash;
    bool superseded; /* only one that is imported is stored so */
} DayRecord;

/* Stores the world and the public's view, which is `common`. Sets the record's id. */
bool store_add_day(Db *db, gint64 campaign, DayRecord *record, GBytes *world, GBytes *common,
                   GError **error);

/* `views` are GBytes, for a run of sides that starts with `first`. */
bool store_add_side_views(Db *db, const DayRecord *record, SideId first, const GPtrArray *views,
                          GError **error);

/* Fails with PROBLEM_NOT_FOUND if that day is not resolved. */
bool store_find_day(Db *db, gint64 campaign, int day, DayRecord *record, GError **error);

/* The DayRecords from `first` to `last`. */
GArray *store_list_days(Db *db, gint64 campaign, int first, int last, GError **error);

GBytes *store_read_world(Db *db, const DayRecord *record, GError **error);
GBytes *store_read_view(Db *db, const DayRecord *record, Audience audience, GError **error);

/* Every side's, as GBytes by SideId. */
GPtrArray *store_read_side_views(Db *db, const DayRecord *record, GError **error);
