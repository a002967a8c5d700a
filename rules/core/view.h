/*
 * What one audience knows on one evening. Reports, order checks, forecasts and the caretaker are
 * made from a View, which has no way back to the World. A finished View never changes, so threads
 * may share it.
 */
#pragma once

#include "rules/core/system.h"

/* A SideId, or one of these. */
typedef int Audience;
enum { AUDIENCE_GM = -1, AUDIENCE_PUBLIC = -2 };

enum { FORECAST_DAYS = 7 };

/* Where a unit will be on each of the next evenings, and what its gauges will read. */
typedef struct {
    SideId side;
    int serial;
    int days;
    Square squares[FORECAST_DAYS];
    int gauges[GAUGES_MAX][FORECAST_DAYS];
    int trouble_on; /* the first day of an event whose kind has a `trouble`, or 0 */
    int trouble;    /* that kind */
    TownId depot;   /* the nearest town that can feed it, or NONE */
    GArray *trail;  /* every Square that it enters; only for a sheet that is being judged */
} Track;

struct Forecast {
    Arena *arena;
    GPtrArray *tracks;   /* in the order of the units */
    GPtrArray *warnings; /* Events still to come, soonest first */
};

struct View {
    Arena *arena;
    const Scenario *scenario;
    Audience audience;
    int day;

    /* Known to all. */
    const TownState *towns;
    Outcome outcome;
    const GPtrArray *news;

    /* A side has its own; the GM, everyone's; the public, none. */
    GPtrArray *armies;
    GPtrArray *events;
    Forecast forecast;
};

/* The only way from a World to an audience. The forecast is left empty. */
View *view_new(const World *world, Audience audience);

/* A view with nothing in it, for a stored one to be read into. */
View *view_blank(const Scenario *scenario, Audience audience);

const View *view_ref(const View *view);
void view_unref(const View *view);
typedef const View ViewRef;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ViewRef, view_unref)

/* The army of a side that the audience knows whole. */
const Army *view_army(const View *view, SideId side);

/* An empty forecast that lives in `arena`. */
Forecast forecast_blank(Arena *arena);
