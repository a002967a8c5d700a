/* The things that stand on a map. Each is drawn about the origin, for the map and its legend alike.
 */
#pragma once

#include "server/render/fields.h"

typedef struct {
    const UnitKind *kind;
    SideId side;
    bool sighted;      /* an enemy, drawn hollow */
    bool allied;       /* of the reader's side but another seat, drawn pale */
    const char *label; /* for a commanded kind, or nullptr */
    const RuleSystem *rules;
    int readings[GAUGES_MAX]; /* of their gauges, or NONE */
    bool troubled;
} Counter;

void mark_counter(GString *out, Counter counter);
void mark_town(GString *out, SideId holder);
void mark_depot(GString *out, SideId side, int stock, bool manned);
void mark_battle(GString *out);
void mark_ambush(GString *out);

/* A curved arrow from the origin, that stops short of a counter at its far end. */
void mark_march(GString *out, SideId side, int across, int down, bool bold);

/* Small text with a halo, so that it can be read over anything. */
void mark_note(GString *out, int y, const char *attributes, const char *text);
