/*
 * A rule system is one table. The core and the server know a game only through it.
 * Stored days hold indexes into `kinds`, `verbs`, `events` and `loss_causes`: add at the end.
 */
#pragma once

#include "rules/core/dice.h"
#include "rules/core/world.h"

typedef struct Codec Codec;
typedef struct Day Day;
typedef struct Forecast Forecast;
typedef struct Node Node;
typedef struct Orders Orders;
typedef struct View View;

/* The usual signs of military maps, to tell one large counter from another. */
typedef enum {
    EMBLEM_NONE,
    EMBLEM_CROSS,
    EMBLEM_TRACK,
    EMBLEM_BALL,
    EMBLEM_DOME,
    EMBLEM_ROTOR,
    EMBLEM_FLAG,
    EMBLEM_WHEELS,
} Emblem;

typedef struct {
    const char *name; /* in scenarios and reports */
    const char *noun; /* in a sentence */
    char symbol;      /* on a text map */
    bool commanded;   /* a player is expected to order it, so sheets list it and it is forecast */
    int range;        /* the most squares that it covers in a day, by default */
    Emblem emblem;
} UnitKind;

typedef enum {
    FIELD_NUMBER,
    FIELD_SWITCH,
    FIELD_PLACE,
    FIELD_TOWN,
    FIELD_UNIT,
    FIELD_CHOICE,
} FieldType;

enum { SETTING_VALUES_MAX = 11, UNIT_FIELDS_MAX = 12, FACTS_MAX = 12, GAUGES_MAX = 2 };

/* One or more ints in the system's settings struct. */
typedef struct {
    const char *name;
    size_t offset;
    int count;
    FieldType type;
    int min, max;
    const char *help; /* what it means, in a line */
    int defaults[SETTING_VALUES_MAX];
} Setting;

/*
 * A field that a scenario may give a unit, town, side or seat, beside those that every system has.
 * It is read as an int: a number, 0 or 1, a Square, a TownId, a serial, or a place in `choices`.
 */
typedef struct {
    const char *name;
    FieldType type;
    int min, max;
    const char *help;           /* what it means, in a line */
    unsigned kinds;             /* of a unit's field, the SUBJECT bits of the kinds that take it */
    const char *const *choices; /* ends with nullptr */
    const char *nouns;          /* of a store, as in "chest|chests" */
} Field;

/* The value of a Field, which is NONE where the scenario is silent. */
static inline int given_or(int value, int otherwise)
{
    return value == NONE ? otherwise : value;
}

/*
 * Something that a report says of a unit: `text` if that is set, or else `number`. Reports print
 * "makeup", "doing" and "trouble", and list a unit under its "leader". A map leaves out a unit that
 * stands with its leader, and a gauge that is "needless".
 */
typedef struct {
    const char *name;
    int number;
    const char *text;
    bool is_switch;
} Fact;

/* A figure that counters and tables show for each unit. */
typedef struct {
    const char *name;
    bool runs_out; /* so it is forecast and charted, and alarming when low */
} Gauge;

/* What reports call things. */
typedef struct {
    const char *turn;       /* "day" */
    const char *strength;   /* what strength and losses are counted in: "men" */
    const char *untroubled; /* of a unit with nothing wrong ahead: "fed" */
    const char *reach;      /* of what list_fed_squares lists: "in reach of supply" */
    const char *score;      /* what Army.score counts, or nullptr */
    const char *example;    /* an order line with a THEN in it */
} Wording;

typedef struct {
    const char *name;
    void (*run)(Day *day);
} Phase;

enum { TABLETOP_LOSSES_MAX = 4 };

/* Something that a unit can lose in a battle on the table. */
typedef struct {
    const char *name;
    const char *label; /* on the form, with what it is counted in */
} TabletopLoss;

/* An order that reads well, to be judged on what its side knows. */
typedef struct {
    Arena *arena;
    const View *view;
    const Unit *unit; /* the subject is one of these two */
    const Depot *depot;
    const Order *order;
    Square from; /* where the orders before it leave the subject */
    bool today;  /* no order comes before it */
    bool last;   /* and none after */
} Proposal;

struct RuleSystem {
    const char *name;
    /* Raise it with any change, here or in the core, that could make a day come out otherwise. */
    int version;
    Wording wording;
    const UnitKind *kinds;
    int kind_count;
    const Verb *verbs;
    int verb_count;
    const EventKind *events;
    int event_count;
    const Phase *phases;
    int phase_count;
    const Setting *settings;
    int setting_count;
    size_t settings_size;
    const Field *unit_fields;
    int unit_field_count;
    int store_count; /* the first so many unit fields are what units carry, in Unit.stores */
    /* These are public, and are read into the `traits` of each Town, Side and Seat. */
    const Field *town_fields, *side_fields, *seat_fields;
    int town_field_count, side_field_count, seat_field_count;
    bool keeps_depots; /* whether a town can have a "depot" */
    const Gauge *gauges;
    int gauge_count;
    size_t unit_size;
    /* None, for a system whose phases hand no battle to tabletop.h. */
    const TabletopLoss *tabletop_losses;
    int tabletop_loss_count;
    const char *tabletop_note; /* what the battle sheet should say is not fought on the table */

    /* Each of these ends with nullptr. */

    const char *const *loss_causes;
    const char *const *contact_facts; /* or is nullptr */

    /*
     * Finishes a unit read from `node`. `values` follow `unit_fields`; they, and the unit's stores,
     * are NONE where the scenario is silent.
     */
    void (*muster)(World *world, Unit *unit, const int *values, const Node *node);

    /* Finishes the opening world, and reports on `root` what the rules do not allow in it. */
    void (*set_up)(World *world, const Node *root);

    /*
     * Finishes a ruling on a unit whose common fields are already changed, and reports on `node`
     * what the rules do not allow of it or of where it stands. `values` are NONE where the ruling
     * is silent. `before` is a copy of it as it was, perhaps in another army, or nullptr if it has
     * just been mustered.
     */
    void (*amend)(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node);

    /* After any ruling: mends what follows from the rest, and reports settings that do not agree.
     */
    void (*settle)(Day *day, const Node *root);

    /* Stores or restores what the system's unit struct adds to Unit. */
    void (*code_unit)(Codec *codec, Unit *unit);

    Pace (*pace)(const Scenario *scenario, const Unit *unit);

    /* What the unit would add to its side's losses, in the `strength` of the wording. */
    int (*strength)(const Scenario *scenario, const Unit *unit);

    /* How far a unit looks, in king's moves. */
    int (*sight)(const Scenario *scenario, const Unit *watcher);

    /* Why the order cannot be obeyed, or nullptr. */
    const char *(*vet)(const Proposal *proposal);

    /* Fills `facts` and returns how many. */
    int (*describe)(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts);

    /* Plans a side's next day, and appends each order line to `lines[seat]`. */
    void (*caretaker)(const View *view, const Dice *whim, Pathfinder *paths, GString **lines);

    /* The rest may be nullptr. */

    /* The reading of one of `gauges`. */
    int (*gauge)(const Scenario *scenario, const Unit *unit, int gauge);

    /* Whether a unit notices an enemy within its sight. Without this, it always does. */
    bool (*notices)(const Scenario *scenario, const Unit *watcher, const Unit *enemy);

    /* Why this unit cannot take a verb that its kind takes, as its next order or later; or nullptr.
     */
    const char *(*bars)(const Unit *unit, int verb, bool today);

    /*
     * Whether a forecast should reckon with a contact. If so, finishes `ghost` to stand for it.
     * Without this, it reckons with those that were seen this evening.
     */
    bool (*imagine)(const View *view, const Contact *contact, Unit *ghost);

    /* Adds advice to a forecast that was made with `orders`, which may be nullptr. */
    void (*advise)(const View *view, const Orders *orders, Forecast *forecast, Pathfinder *paths);

    /* Appends to `squares` each Square on which a side's units are in reach of supply. */
    void (*list_fed_squares)(const View *view, Pathfinder *paths, GArray *squares);

    /* Whether this side has a reserve to report. */
    bool (*keeps_reserve)(const Side *side);

    /* Warns on `root` of what would spoil a game under these rules, beyond what review.h finds. */
    void (*review)(const World *opening, const Node *root);
};

static inline bool side_keeps_reserve(const Scenario *scenario, SideId side)
{
    return scenario->rules->keeps_reserve && scenario->rules->keeps_reserve(&scenario->sides[side]);
}

/* Every rule system, then nullptr. */
extern const RuleSystem *const rule_systems[];
