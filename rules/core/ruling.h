/*
 * A GM's changes to the world. They take effect on the morning of the open day, one after another,
 * before its sheets are read. docs/api.md gives the form of each.
 */
#pragma once

#include "rules/core/document.h"
#include "rules/core/world.h"

/* What a ruling did. Its text, which lives as long as the morning, says only what was ruled. */
typedef struct {
    const char *kind;
    const char *text;
    SideId sides[2]; /* those that it concerns, or NONE */
    bool is_public;
    bool closes_day; /* it ends the campaign, so a rollback does not keep it */
} Ruled;

/*
 * The morning after `evening`, with its supply accounts open, for rulings and then resolve_day.
 * Given a morning, it returns a copy that is ready for more.
 */
World *ruling_open_morning(const World *evening);

/*
 * Applies the ruling at `root`, whose "reason" is not read. Whatever is wrong with it, or would be
 * wrong with the world, is a fault on `root`; after one, `morning` is good only for freeing.
 */
Ruled ruling_apply(World *morning, const Node *root);

/* The rest is shared by the files of rulings. */

Ruled ruling_change_unit(World *morning, const Node *root);
Ruled ruling_add_unit(World *morning, const Node *root);
Ruled ruling_remove_unit(World *morning, const Node *root);

/* Gains or loses whatever brings one of an army's stores to `amount`. */
void ruling_set_store(Army *army, int *store, int amount);

/* The object under "set", which may have any of the `known` fields and must have one. */
Node ruling_read_set(const Node *root, const char *const *known);

/* Such as "First Corps is moved to H2 and now has supply 3." */
const char *ruling_tell_changes(const World *morning, const char *subject, const Node *set);
