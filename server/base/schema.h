/*
 * The scenario format as JSON Schema: templates/schemas/scenario.json, filled in from a rule
 * system's tables. The editor's forms, a spreadsheet's columns and the reference page are all made
 * from it. Three annotations are ours: "x-names" marks the field by which a town, side, seat or
 * unit is known, "x-refers" one that holds such a name or a "place", and "x-kinds" lists the kinds
 * of unit that take a field.
 */
#pragma once

#include "rules/core/document.h"
#include "rules/core/system.h"

/* For one rule system. It has no references, so it can be walked beside a document. */
json_t *schema_for(const RuleSystem *rules);

/* The published schema, which covers every rule system. */
json_t *schema_published(void);

/* The part for a path such as "map/towns". The path of a list gives the schema of its items. */
json_t *schema_part(const json_t *schema, const char *path);

/* The fields of that part, by name. */
json_t *schema_fields(const json_t *schema, const char *path);

/* The rule system of this name, as the reader would take it, or nullptr. `typed` may be nullptr. */
const RuleSystem *schema_find_rules(const char *typed);

/* The one that a scenario names, or nullptr. */
const RuleSystem *schema_rules_of(const json_t *document);
