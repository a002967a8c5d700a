/* A report's events, sorted into the order in which its reader wants them. Text and HTML share it.
 */
#pragma once

#include "server/render/fields.h"

/* What one unit was told, and what came of it. */
typedef struct {
    const char *subject, *orders, *text;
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

/* When an item of a forecast starves, and where it could draw. */
char *story_outlook(const json_t *track);
