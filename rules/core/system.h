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

typedef struct {
    const char *name; /* in scenarios and reports */
    const char *noun; /* in a sentence */
    char symbol;      /* on a text map */
    bool commanded;   /* a player is expected to order it, so sheets list it and it is forecast */
    int range;        /* the most squares that it covers in a day, by default */
} UnitKind;

typedef enum { FIELD_NUMBER, FIELD_SWITCH, FIELD_PLACE, FIELD_TOWN, FIELD_UNIT } FieldType;

enum { SETTING_VALUES_MAX = 11, UNIT_FIELDS_MAX = 12, FACTS_MAX = 12 };

/* One or more ints in the system's settings struct. */
typedef struct {
    const char *name;
    size_t offset;
    int count;
    FieldType type;
    int min, max;
    int defaults[SETTING_VALUES_MAX];
} Setting;

/* A field that a scenario may give a unit, beside those that every system has. */
typedef struct {
    const char *name;
    FieldType type;
    int min, max;
} UnitField;

/* Something that a report says of a unit: `text` if that is set, or else `number`. */
typedef struct {
    const char *name;
    int number;
    const char *text;
} Fact;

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
    const UnitField *unit_fields;
    int unit_field_count;
    size_t unit_size;
    /* None, for a system whose phases hand no battle to tabletop.h. */
    const TabletopLoss *tabletop_losses;
    int tabletop_loss_count;

    /* Each of these ends with NULL. */
    const char *const *doctrines;
    const char *const *loss_causes;
    const char *const *contact_facts;

    /*
     * Finishes a unit read from `node`. `values` follow `unit_fields`; they, and the unit's supply,
     * are NONE where the scenario is silent.
     */
    void (*muster)(World *world, Unit *unit, const int *values, const Node *node);

    /* Finishes the opening world, and reports on `root` what the rules do not allow in it. */
    void (*set_up)(World *world, const Node *root);

    /*
     * Finishes a ruling on a unit whose common fields are already changed, and reports on `node`
     * what the rules do not allow of it or of where it stands. `values` are NONE where the ruling
     * is silent. `before` is a copy of it as it was, perhaps in another army, or NULL if it has
     * just been mustered.
     */
    void (*amend)(Day *day, Unit *unit, const Unit *before, const int *values, const Node *node);

    /* After any ruling: mends what follows from the rest, and reports settings that do not agree.
     */
    void (*settle)(Day *day, const Node *root);

    /* Stores or restores what the system's unit struct adds to Unit. */
    void (*code_unit)(Codec *codec, Unit *unit);

    Pace (*pace)(const Scenario *scenario, const Unit *unit);

    /* How far a unit looks, in king's moves, and whether it notices an enemy within that. */
    int (*sight)(const Scenario *scenario, const Unit *watcher);
    bool (*notices)(const Scenario *scenario, const Unit *watcher, const Unit *enemy);

    /* Why the order cannot be obeyed, or NULL. */
    const char *(*vet)(const Proposal *proposal);

    /* Whether a forecast should reckon with a contact. If so, finishes `ghost` to stand for it. */
    bool (*imagine)(const View *view, const Contact *contact, Unit *ghost);

    /* Adds advice to a forecast that was made with `orders`, which may be NULL. */
    void (*advise)(const View *view, const Orders *orders, Forecast *forecast, Pathfinder *paths);

    /* Appends to `squares` each Square on which a side's units are in reach of supply. */
    void (*list_fed_squares)(const View *view, Pathfinder *paths, GArray *squares);

    /* Fills `facts` and returns how many. */
    int (*describe)(Arena *arena, const Scenario *scenario, const Unit *unit, Fact *facts);

    /* Whether this side has a reserve to report. */
    bool (*keeps_reserve)(const Side *side);

    /* Plans a side's next day, and appends each order line to `lines[seat]`. */
    void (*caretaker)(const View *view, const Dice *whim, Pathfinder *paths, GString **lines);
};

/* Every rule system, then NULL. */
extern const RuleSystem *const rule_systems[];
