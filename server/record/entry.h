/*
 * An entry: one thing on the record that is neither a sheet nor a day. It is a JSON object with
 *
 *   kind, day, at    what it is, the day that was open, and the time
 *   to               its readers, if any: "public", "seats", "side:ID", "seat:ID", "posterity"
 *                    (all, once the campaign has ended) or "gm" (a GM reads everything)
 *   heading, text    what they are told
 *   due              the day whose report shows it, if that is later
 *   fleeting         true if it falls when its day is opened again
 *
 * A ruling also has its number, `by` and `reason`, and may have `changes` for ruling_apply, or the
 * number of one that it `withdraws`. A key has its `seat`, `epoch` and `key`.
 */
#pragma once

#include "rules/core/document.h"
#include "rules/core/world.h"

#define ENTRY_RULING "ruling"
#define ENTRY_LETTER "letter"
#define ENTRY_KEY "key"
#define ENTRY_REREADING                                                                            \
    "rereading" /* the "errors" of a sheet on its day, if not those of its receipt */

#define READER_PUBLIC "public"
#define READER_SEATS "seats"
#define READER_POSTERITY "posterity"
#define READER_GM "gm"

json_t *entry_reader_seat(const Scenario *scenario, SeatId seat);
json_t *entry_reader_side(const Scenario *scenario, SideId side);

/* Whether this reader is among its "to". */
bool entry_is_to(const json_t *entry, const char *reader);

/* A list of the SeatIds that may read it. */
json_t *entry_list_seats(const json_t *entry, const Scenario *scenario);

/* {"kind", "day", "heading", "text"}: all of it that a player is shown. */
json_t *entry_message(const json_t *entry);

/* Whether it still stands when `day` is opened again, perhaps by a rollback from a `later` one. */
bool entry_outlasts(const json_t *entry, int day, bool later);

/* The morning after `evening`, with the changes of a list of rulings from `first` on. */
World *entry_apply_rulings(const World *evening, const json_t *rulings, size_t first,
                           GError **error);
