/* The seats of a world on the morning of a day, each reading or writing a sheet from its view. */
#pragma once

#include "rules/core/orders.h"

typedef struct {
    Arena *arena;
    const World *world;
    Roster **rosters;  /* by SideId, each made when it is first needed */
    GString **advice;  /* by SeatId: the caretaker's lines, made for a whole side at once */
    GPtrArray *orders; /* of Orders: what resolve_day takes */
} Table;

/* `world` must outlive the table. */
Table *table_new(const World *world);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Reads a seat's sheet and adds its orders. At most once a seat. */
const Orders *table_add_sheet(Table *table, SeatId seat, const char *text, GError **error);

/*
 * The whole sheet that the caretaker would send for `seat`. It knows only the seat's view; `whim`
 * decides between plans that it likes equally, so that it cannot be foreseen.
 */
char *table_caretaker_sheet(Table *table, SeatId seat, const char *campaign, const Dice *whim,
                            Pathfinder *paths);
