/*
 * Running the open day in memory. A held day is not stored: it has its seed, its sheets and its
 * rulings, so it comes out the same whenever it is run.
 */
#pragma once

#include "rules/core/table.h"
#include "server/campaign/visit.h"
#include "server/record/statement.h"

typedef struct {
    World *morning, *evening;
    Table *table;               /* whose `orders` begin with those of `sheets` */
    GPtrArray *sheets;          /* the FiledSheets that stood before it was run */
    GPtrArray *players;         /* by SeatId, like the next two */
    bool *has_sheet, *stood_in; /* the seat has one from a person, or the caretaker's */
    bool *busy;                 /* it began the day with an unfinished plan */
    LoggedDice dice;
} Run;

typedef enum {
    RUN_TO_LOOK,  /* writes nothing, and until the day is closed, uses trial dice */
    RUN_TO_CLOSE, /* with the real dice, and files the caretaker's sheets; needs the exclusive lock
                   */
} RunPurpose;

Run *run_day(const Visit *visit, RunPurpose purpose, GError **error);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* The Squares of the battles that wait for their results from the table. */
GArray *run_waiting_battles(const Run *run, const Campaign *campaign);

/* Stores a sheet, with its place on the record. */
bool run_file_sheet(const Visit *visit, FiledSheet sheet, GError **error);
