/* The units of this rule system: what they are made of, and how they lose it. */
#pragma once

#include "rules/core/day.h"
#include "rules/napoleonic/settings.h"

enum { BRIGADE_STEPS = 10, BRIGADES_MAX = 16, GUNS_MAX = 999 };

typedef enum { CORPS, BRIGADE, CAVALRY, MILITIA, GUERRILLA, CONVOY, KINDS } Kind;

typedef enum { LOSS_ATTRITION, LOSS_BATTLE, LOSS_AMBUSH, LOSS_SURRENDER } LossCause;

/* The brigades of one arm, by their steps. A brigade with none left is dropped. */
typedef struct {
    int count;
    uint8_t steps[BRIGADES_MAX];
} Arm;

typedef enum {
    ACTIVITY_FREE, /* no order: a corps resupplies if it can, and staff direct the rest */
    ACTIVITY_HOLD,
    ACTIVITY_HALT,
    ACTIVITY_RESUPPLY,
    ACTIVITY_MOVE,
    ACTIVITY_ATTACK,
    ACTIVITY_ERRAND, /* follows Today.path */
} Activity;

/* What the phases tell one another about a unit. It is wiped each dawn, and never stored. */
typedef struct {
    Activity activity;
    Square dawn;
    Path path;
    struct March *march; /* while the corps' marches are being planned */
    Square recce;        /* where its cavalry scouts, or NONE */
    Square storming;     /* the town that it has marched up to storm, or NONE */
    bool marching;       /* so it is no garrison, even while it stands in a town */
    bool queued;         /* only a friend kept it from the end of its march */
    bool fought, withdrew, in_contact, foraged;
    bool done; /* with the first order of its plan */
} Today;

/* The days of a guerrilla band's cycle. Any after the last named are more rest. */
typedef enum { CYCLE_IDLE, CYCLE_PLACE, CYCLE_ATTACK, CYCLE_HOME, CYCLE_REST } CycleDay;

typedef struct {
    Unit unit;
    Arm infantry, cavalry;
    int guns;
    int corps;    /* the serial of the corps that detached it, or 0 */
    TownId bound; /* where a convoy or a staff patrol is going, or NONE */

    /* For militia and bands. */
    Square centre; /* of its block, which is its town if it has one */
    Square hideout;
    Square target;
    int cycle; /* the CycleDay that it is on */
    bool raiding;

    Today today;
} Troops;

static inline Troops *troops_of(const Unit *unit)
{
    return (Troops *)unit;
}

static inline Today *today_of(const Unit *unit)
{
    return &troops_of(unit)->today;
}

/* Sets what a new unit has none of. */
void troops_init(Unit *unit);
void troops_begin_day(Unit *unit);

void arm_add(Arm *arm, int steps);

/* Removes the weakest brigade, and returns its steps. */
int arm_take_weakest(Arm *arm);
int arm_steps(const Arm *arm);

/* The index of the brigade with the most steps, or NONE. */
int arm_strongest(const Arm *arm);

int troops_men(const Scenario *scenario, const Unit *unit);
int troops_steps_lost(const Unit *band);
Pace troops_pace(const Scenario *scenario, const Unit *unit);

/* Takes steps, one at a time, from the strongest brigade of `arm`. Returns the men lost. */
int troops_lose_steps(Day *day, Unit *unit, Arm *arm, int steps, LossCause cause);

/* Removes a unit whose last brigade of its own arm is gone, and says whether it did. */
bool troops_disband_if_spent(Day *day, Unit *unit, LossCause cause);

/* Whether the unit is of a kind that holds a town. */
static inline bool troops_can_garrison(const Unit *unit)
{
    return unit->kind == BRIGADE || unit->kind == MILITIA;
}

int troops_describe(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts);
void troops_code(Codec *codec, Unit *unit);
