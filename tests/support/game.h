/* A campaign played in memory, through the same steps that the daemon takes. */
#pragma once

#include "rules/core/resolve.h"
#include "server/render/fields.h"

typedef struct {
    World *world;
    const Scenario *scenario;
    Pathfinder *paths;
    GPtrArray *views; /* of the latest evening */
    GString **lines;  /* by SeatId: tomorrow's order lines */
} Game;

/* A file in tests/scenarios, or else a built-in scenario. */
json_t *game_scenario(const char *name);

/* The faults of a scenario, a line each; empty if it has none. */
char *game_faults(json_t *scenario);

Game *game_new(json_t *scenario);
Game *game_named(const char *name);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

SeatId game_seat(const Game *game, const char *id);
void game_order(Game *game, SeatId seat, const char *line);

/* A whole sheet for the open day round some order lines. The first of them is line 6. */
char *game_sheet(const Game *game, SeatId seat, const char *lines);

/* What a check of the sheet answers: "errors", "warnings" and "forecast". */
json_t *game_check_sheet(const Game *game, SeatId seat, const char *sheet);
json_t *game_check(const Game *game, SeatId seat, const char *lines);

/* Resolves a day with the lines given so far. The world goes through storage on the way. */
void game_play(Game *game, const Dice *dice);

/* For a seat's id, "gm" or "public". Any but the GM's goes through storage on the way. */
json_t *game_report(const Game *game, const char *reader);

Dice game_dice(int seed, int day);

/* The first item of a list field whose `key` is `value`, or nullptr. */
json_t *find_item(const json_t *holder, const char *list, const char *key, const char *value);

/* JSON that is written with apostrophes for its quotes. */
json_t *game_json(const char *text);
