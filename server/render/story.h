/* A report's events, sorted into the order in which its reader wants them. Text and HTML share it.
 */
#pragma once

#include "server/render/fields.h"

/* What one unit was told, and what came of it. */
typedef struct {
    const char *subject, *orders, *text;
    const json_t *last; /* the last event so far */
    bool listing;       /* it was told as an item of a list */
    bool leads;         /* the unit is the subject of the last sentence so far */
} Chapter;

typedef struct {
    Arena *arena;
    GPtrArray *attention; /* sentences, like `elsewhere` and `news` */
    GPtrArray *chapters;
    GPtrArray *elsewhere;
    GPtrArray *news;
} Story;

/* `report` must outlive the story. */
Story *story_new(const json_t *report, const Scenario *scenario);
void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)

/* Whose report it is, and of which evening. */
char *story_reader(const json_t *report, const Scenario *scenario);
char *story_dateline(const json_t *report);

/* The square of a unit, contact or depot, and its town if it has one. */
char *story_place(const json_t *thing);

/* A table's two columns of figures, such as "17,000" and "4/2". Each is blank where it says
 * nothing. */
char *story_strength(const json_t *unit, const Scenario *scenario);
char *story_gauges(const json_t *unit, const Scenario *scenario);

/* Their headings, such as "Men" and "Ammo/Fuel". */
char *story_strength_heading(const Scenario *scenario);
char *story_gauges_heading(const Scenario *scenario);

/* The heading of a forecast. */
const char *story_ahead_heading(const json_t *holder);

char *story_contact(const json_t *contact, const json_t *report, const Scenario *scenario);

/* What a table has no column for. Either may be empty. */
char *story_unit_remark(const json_t *unit);
char *story_depot_remark(const json_t *depot, const json_t *report, const Scenario *scenario);

typedef struct {
    const Seat *seat;
    GPtrArray *units;
} Command;

/* The report's units as Commands, the reader's own first. Followers come after their leader. */
GPtrArray *story_commands(Arena *arena, const json_t *report, const Scenario *scenario);

/* A sentence for each side that holds towns, and for each score that the reader knows. */
GPtrArray *story_holdings(Arena *arena, const json_t *report, const Scenario *scenario);

/* Where to centre a map that is too large to show whole: on the reader's first unit. */
Square story_focus(const json_t *report, const Map *map);
