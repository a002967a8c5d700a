/*
 * Makes the values of a JSON report. Most of them come up again and again, such as a unit's id, a
 * square or a small number, so those are made once and shared. They must not be changed in place.
 */
#pragma once

#include "rules/core/document.h"
#include "rules/core/system.h"

enum { SCRIBE_SLOT_BITS = 9 };

typedef struct {
    const Scenario *scenario;
    GString *draft; /* for a sentence, until scribe_take_draft */
    struct {
        guint64 key;
        json_t *value;
    } slots[1 << SCRIBE_SLOT_BITS];
} Scribe;

Scribe *scribe_new(const Scenario *scenario);
void scribe_free(Scribe *scribe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scribe, scribe_free)

/* `word` is known again by its address, so it must outlive the scribe. nullptr gives JSON's null.
 */
json_t *scribe_word(Scribe *scribe, const char *word);
json_t *scribe_number(Scribe *scribe, int number);
json_t *scribe_square(Scribe *scribe, Square square);

/* These give JSON's null for NONE, or for a label of 0. */
json_t *scribe_side(Scribe *scribe, SideId side);
json_t *scribe_town(Scribe *scribe, TownId town);
json_t *scribe_contact(Scribe *scribe, int label);

/* The draft as a string. It leaves the draft empty. */
json_t *scribe_take_draft(Scribe *scribe);

/* An event's or a trait's value. */
json_t *scribe_value(Scribe *scribe, ValueType type, int value);
json_t *scribe_squares(Scribe *scribe, const GArray *squares);

/* An object that a scribe is filling in. */
typedef struct {
    Scribe *scribe;
    json_t *json;
} Item;

/* These return what they have added, which is empty. */
Item scribe_add_item(Scribe *scribe, json_t *list);
json_t *item_add_list(Item item, const char *key);

/* These set a field. The first takes `value`, and the others ask the scribe for theirs. */
void item_set(Item item, const char *key, json_t *value);
void item_word(Item item, const char *key, const char *word);
void item_number(Item item, const char *key, int number);
void item_square(Item item, const char *key, Square square);
void item_side(Item item, const char *key, SideId side);

/* Sets "square", and "town" if there is one. */
void item_place(Item item, Square square);
