/* The phases of a day, each in its own file. napoleonic.c lists them in order. */
#pragma once

#include "rules/napoleonic/events.h"
#include "rules/napoleonic/troops.h"
#include "rules/napoleonic/verbs.h"

/* What Day.notes points to. */
typedef struct {
    Grid *convoy_tracks;    /* each convoy, on every square that it stood on or passed through */
    GPtrArray *town_visits; /* of TownVisit, earliest first */
    bool reserve_empty;
} Notes;

typedef struct {
    TownId town;
    Unit *unit;
} TownVisit;

static inline Notes *notes_of(const Day *day)
{
    return day->notes;
}

void phase_orders(Day *day);
void phase_staff(Day *day);
void phase_march(Day *day);
void phase_ambush(Day *day);
void phase_recce(Day *day);
void phase_battle(Day *day);
void phase_storm(Day *day);
void phase_towns(Day *day);
void phase_unload(Day *day);
void phase_rejoin(Day *day);
void phase_eat(Day *day);
void phase_gather(Day *day);
void phase_draw(Day *day);
void phase_attrition(Day *day);
void phase_dusk(Day *day);
void phase_ending(Day *day);
