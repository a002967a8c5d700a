/* The units of the sector rules, and what a scenario says of them, its towns and its sides. */
#pragma once

#include "rules/core/day.h"
#include "rules/sector/settings.h"

typedef enum { INFANTRY, ARMOUR, ARTILLERY, ANTI_AIRCRAFT, HELICOPTER, HQ, LOGISTICS, KINDS } Kind;

/* Those that attack the next sector. */
#define LINE_TROOPS (SUBJECT(INFANTRY) | SUBJECT(ARMOUR) | SUBJECT(ANTI_AIRCRAFT))
#define ALL_KINDS (SUBJECT(KINDS) - 1)
#define GROUND_KINDS (ALL_KINDS & ~SUBJECT(HELICOPTER))

enum { LOSS_LAND, LOSS_ARTILLERY, LOSS_STRIKE, LOSS_DOWNED };
enum { PRIORITY_USUAL = 5, PRIORITY_LAST = 9 };

enum {
    UNIT_SIZE,
    UNIT_ATTACK,
    UNIT_DEFENCE,
    UNIT_MOVE,
    UNIT_PRIORITY,
    UNIT_MECHANISED,
    UNIT_SUPPRESSED,
    UNIT_FIELDS
};
enum { TOWN_CITY, TOWN_AIRFIELD, TOWN_FIELDS };
enum { SIDE_CAPITAL, SIDE_FIELDS };

extern const UnitKind sector_kinds[KINDS];
extern const Field sector_unit_fields[UNIT_FIELDS];
extern const Field sector_town_fields[TOWN_FIELDS];
extern const Field sector_side_fields[SIDE_FIELDS];

typedef struct {
    Unit unit;
    int size, priority;
    Profile profile;
    bool mechanised;

    /* Settled each evening, for the next turn. */
    bool supplied, in_command, suppressed;

    /* Wiped each dawn, and never stored. */
    struct {
        Square target; /* of its guns, or NONE */
        bool pinned;   /* by last turn's shelling */
        bool fired;
        int group; /* the size of all that is in its sector */
        int room;  /* what an HQ can still command */
    } today;
} Formation;

static inline Formation *formation_of(const Unit *unit)
{
    return (Formation *)unit;
}

static inline TownId capital_of(const Scenario *scenario, SideId side)
{
    return scenario->sides[side].traits[SIDE_CAPITAL];
}

/* Whether the side holds an airfield from which a helicopter could strike at `target`. */
bool sector_within_air_cover(const Scenario *scenario, const TownState *towns, SideId side,
                             Square target);

/* What an attack must beat, as the unit now stands for supply and command. */
int sector_defence(const Unit *unit);

/* These are RuleSystem's members of the same names. */
void sector_muster(World *world, Unit *unit, const int *values, const Node *node);
void sector_amend(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node);
void sector_code_unit(Codec *codec, Unit *unit);
Pace sector_pace(const Scenario *scenario, const Unit *unit);
int sector_strength(const Scenario *scenario, const Unit *unit);
int sector_describe(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts);
