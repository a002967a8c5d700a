/*
 * The part of a scenario that everyone knows and that never changes: the rules, the map, the sides
 * and their seats. Forces and briefings are secret, so they belong to the opening World instead.
 */
#pragma once

#include "rules/core/map.h"

enum { SCENARIO_FORMAT = 1, UNITS_MAX = 100'000, SEATS_MAX = 2000, TOWNS_MAX = 100'000 };
enum { DAYS_MAX = 1000, SUPPLY_MAX = 9999 };

typedef struct RuleSystem RuleSystem;
typedef int SideId;
typedef int SeatId;

/* Met by holding `hold` of `towns` when the campaign ends. */
typedef struct {
    TownId *towns;
    int town_count;
    int hold;
    bool decisive;
} Objective;

typedef struct {
    const char *id;
    const char *name;
    int traits[TRAITS_MAX];
    TownId main_depot;
    SeatId first_seat;
    Objective *objectives;
    int objective_count;
} Side;

typedef struct {
    const char *id;
    const char *name;
    SideId side;
    int traits[TRAITS_MAX];
} Seat;

typedef struct {
    Arena *arena; /* owns the scenario; every World and View made from it holds a reference */
    const RuleSystem *rules;
    const char *title;
    const char *description; /* or nullptr */
    int days;
    void *settings; /* the rule system's own struct */
    bool varied;    /* a ruling has changed `settings` or `days`, so each stored day holds them */
    bool tabletop;  /* its author means its battles to be fought on the table */
    Map map;
    Side *sides;
    int side_count;
    Seat *seats;
    int seat_count;
    GHashTable *sides_by_key, *seats_by_key;
} Scenario;

const Scenario *scenario_ref(const Scenario *scenario);
void scenario_unref(const Scenario *scenario);
typedef const Scenario ScenarioRef;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenarioRef, scenario_unref)

/* The side or seat with this id, however it is typed, or NONE. */
SideId scenario_find_side(const Scenario *scenario, const char *id);
SeatId scenario_find_seat(const Scenario *scenario, const char *id);

/* A new arena that keeps the scenario alive. */
Arena *scenario_arena_new(const Scenario *scenario);

/* A copy whose settings and days may be changed. It lasts at least as long as `arena`. */
Scenario *scenario_vary(const Scenario *scenario, Arena *arena);
