/* Letters between seats: which can be sent, and how long they take. */
#pragma once

#include "rules/core/path.h"
#include "rules/core/world.h"

enum { LETTER_CHARACTERS_MAX = 5000 };

/* Why this cannot be sent to the seat with the id `to`, or nullptr. */
const char *courier_refusal(Arena *arena, const Scenario *scenario, const char *to,
                            const char *text);

/* Where each seat's headquarters is, by SeatId: with its first commanded unit, or NONE. */
Square *courier_headquarters(Arena *arena, const World *world);

/*
 * The nights on the way, so 0 for a letter that arrives on the evening of the day it leaves. The
 * courier rides `pace` squares a day by road, half that over open ground and a quarter over
 * difficult. Where no land leads, he goes straight at his pace over open ground.
 */
int courier_nights(Pathfinder *paths, Square from, Square to, int pace);
