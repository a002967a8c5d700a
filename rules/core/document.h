/*
 * Reads a JSON document that a person wrote, collecting every fault with its place in the document.
 * After a fault each function returns a harmless value, so the caller reads on and checks once.
 *
 * `key` names a field of `node`, or is nullptr for the node itself. A null counts as absent.
 */
#pragma once

#include "rules/core/arena.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Only this many faults are kept. */
enum { DOCUMENT_FAULTS_MAX = 100 };

typedef struct Node {
    Arena *arena;      /* holds the text that is read */
    GPtrArray *faults; /* of text such as `units[2].square: ...` */
    json_t *json;      /* nullptr when absent */
    const struct Node *parent;
    const char *key;
    size_t index;
} Node;

/* `faults` must free its items with g_free. */
Node node_root(Arena *arena, json_t *json, GPtrArray *faults);
Node node_field(const Node *node, const char *key);
Node node_item(const Node *node, int index);

[[gnu::format(printf, 3, 4)]]
void node_fault(const Node *node, const char *key, const char *format, ...);
bool node_has(const Node *node, const char *key);

/* Whether the field is there. It is a fault if not. */
bool node_require(const Node *node, const char *key);

/* Whether `node` is an object. Fields not among `known`, which ends with nullptr, are faults. */
bool node_object(const Node *node, const char *const *known);
#define NODE_OBJECT(node, ...) node_object(node, (const char *const[]){__VA_ARGS__, nullptr})

/* The length of a list of at most `limit` `things`; 0 when absent. */
int node_length(const Node *node, int limit, const char *things);

int node_number(const Node *node, const char *key, int min, int max, int absent);
bool node_switch(const Node *node, const char *key, bool absent);

/* The position of the value among `choices`, which end with nullptr. */
int node_choice(const Node *node, const char *key, const char *const *choices, int absent);

/* Text as written, of at most `limit` characters. */
const char *node_text(const Node *node, const char *key, int limit, const char *absent);

/* One tidy line of text that is not blank. */
const char *node_name(const Node *node, const char *key, const char *absent);

/* All the faults as one text, a line each. */
char *node_faults_text(GPtrArray *faults);
