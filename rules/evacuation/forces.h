/* The units of the evacuation rules. Assets that nobody is carrying are a unit too, a cache. */
#pragma once

#include "rules/core/day.h"
#include "rules/evacuation/settings.h"

typedef enum { SECTION, HQ, CAR, TRUCK, VAN, CACHE, KINDS } Kind;

#define FOOT (SUBJECT(SECTION) | SUBJECT(HQ))
#define FIGHTERS (FOOT | SUBJECT(CAR))
#define TRUCKS (SUBJECT(TRUCK) | SUBJECT(VAN))
#define CARRIERS (TRUCKS | SUBJECT(SECTION))
#define MOVERS (FIGHTERS | TRUCKS)

typedef enum { STEADY, JUMPY, SUPPRESSED, MORALES } Morale;

enum { LOSS_FIRE, LOSS_MELEE };
enum { SIDE_EXIT, SIDE_TARGET, SIDE_FIELDS };
enum { SEAT_EXTRA_CARDS, SEAT_POST, SEAT_FIELDS };

/* What is left of one commander's cards this turn. */
typedef struct {
    int cards;
    bool drives;   /* he has played a card for his trucks */
    bool hq_plays; /* or for his HQ */
    bool has_hq;
} Hand;

typedef struct {
    Unit unit;
    int men, guards;
    int morale;
    bool lent, captured;
    int waited; /* turns for which its order has gone without a card */

    /* Wiped each dawn, and never stored. */
    struct {
        Hand *hand;
        bool active;  /* it has a card */
        bool charges; /* and has come on at a run */
        bool fresh;   /* it changed hands this turn */
        int lost;     /* men, since its morale was last tested */
        bool shaken;  /* it has tested it this turn */
    } today;
} Element;

extern const UnitKind evacuation_kinds[KINDS];

static inline Element *element_of(const Unit *unit)
{
    return (Element *)unit;
}

static inline bool is_among(const Unit *unit, unsigned kinds)
{
    return SUBJECT(unit->kind) & kinds;
}

/* The cargo spaces that its load takes, and that it has in all. */
int evacuation_spaces_used(const Scenario *scenario, const Unit *unit);
int evacuation_spaces(const Scenario *scenario, const Unit *unit);

/* What its load would score. */
int evacuation_worth(const Scenario *scenario, const Unit *unit);

/* Whether one more of this asset would go in. A section never takes an internee. */
bool evacuation_has_room(const Scenario *scenario, const Unit *unit, Asset asset);

/* Where its side gets assets away, or NONE. */
Square evacuation_exit(const Scenario *scenario, SideId side);

/* These are RuleSystem's members of the same names. */
void evacuation_code_unit(Codec *codec, Unit *unit);
Pace evacuation_pace(const Scenario *scenario, const Unit *unit);
int evacuation_strength(const Scenario *scenario, const Unit *unit);
int evacuation_gauge(const Scenario *scenario, const Unit *unit, int gauge);
int evacuation_sight(const Scenario *scenario, const Unit *watcher);
bool evacuation_notices(const Scenario *scenario, const Unit *watcher, const Unit *enemy);
int evacuation_describe(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts);
