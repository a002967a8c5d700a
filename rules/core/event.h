/*
 * What happened, as data. A rule system declares each kind of event in a table: who witnesses it,
 * what its values mean and how it reads. Text is made only when a report is.
 */
#pragma once

#include "rules/core/army.h"

enum { EVENT_VALUES_MAX = 6 };

typedef enum {
    WITNESS_OWN,  /* the side of `who`, which also sees `whom` */
    WITNESS_BOTH, /* the sides of `who` and `whom`, which see each other */
    WITNESS_ALL,  /* public: its parties are sides, never units */
} Witnesses;

typedef enum { VALUE_NUMBER, VALUE_MODIFIER, VALUE_SQUARE, VALUE_TOWN, VALUE_STORE } ValueType;

typedef struct {
    const char *name;
    ValueType type;
} EventField;

/*
 * In `text` and `foretold`, {who}, {whom}, {square}, {day} and {a field's name} are filled in.
 * {when} is "day 4" in the system's wording. {name:step|steps} adds the right noun to a number, and
 * {name:field} adds that of the store which the other field holds.
 */
typedef struct {
    const char *name;   /* entries may share one */
    const char *result; /* tells such entries apart, or nullptr */
    Witnesses witnesses;
    const char *who, *whom; /* the parties' names in a JSON report; `who` defaults to "unit" */
    EventField fields[EVENT_VALUES_MAX];
    const char *text;
    const char *foretold;  /* if set, a forecast that meets the event warns of it in these words */
    const char *again;     /* "lead: item.", if a run of these at one place may be told as a list */
    const char *headline;  /* for a public kind, how a gazette would announce it */
    const char *chronicle; /* and tell of any number of them, at {places} */
    const char *mark;      /* "battle" or "ambush", if a map should show where it happened */
    const char *
        trouble; /* such as "out of fuel", if a forecast should mark when it first befalls a unit */
    bool urgent; /* belongs at the top of its witnesses' reports */
    bool routine; /* worth a sentence only to the seat that commands the unit */
} EventKind;

typedef enum { PARTY_ABSENT, PARTY_SIDE, PARTY_UNIT } PartyType;

typedef struct {
    PartyType type;
    SideId side;
    int kind;
    int serial; /* serial, id and name are hidden from other sides */
    const char *id, *name;
    int label; /* the other side's contact for it, or 0; hidden from its own side */
} Party;

typedef struct {
    int kind; /* an index into the rule system's events */
    int day, phase;
    Party who, whom;
    Square square;
    int values[EVENT_VALUES_MAX];
} Event;

Party party_of(const Unit *unit);
Party party_of_side(SideId side);

/* A copy with only what `side` may know of the parties. */
Event *event_as_seen_by(Arena *arena, const Event *event, SideId side);

/* Appends the event as a sentence, using the `text` or the `foretold` of its kind. */
void event_append(GString *out, const Scenario *scenario, const Event *event, const char *words);
