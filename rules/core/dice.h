/*
 * Dice that anyone can check. A roll depends only on the day's seed and on what the roll is for,
 * so one changed order shifts no unrelated roll.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

enum { SEED_BYTES = 32, DIE_FACES = 6 };

typedef struct {
    uint8_t bytes[SEED_BYTES];
} Seed;

typedef struct {
    char text[2 * SEED_BYTES + 1];
} SeedHex;

typedef struct Dice {
    int (*roll)(const struct Dice *dice, const char *purpose, int faces); /* nullptr if average */
    Seed seed;
} Dice;

/*
 * A roll is the first byte under 252 of HMAC-SHA-256(seed, purpose), modulo 6, plus 1. Any other
 * die is rolled likewise, with the largest multiple of its faces that is at most 256.
 */
Dice dice_seeded(const Seed *seed);

/* Dice for forecasts, which always show the lower of their middle faces. */
Dice dice_average(void);

/* One die. No two rolls of a day may have the same purpose. */
[[gnu::format(printf, 2, 3)]]
int dice_roll(const Dice *dice, const char *purpose, ...);

/* The same with a die of from 1 to 256 faces. */
[[gnu::format(printf, 3, 4)]]
int dice_roll_faces(const Dice *dice, int faces, const char *purpose, ...);

/* A seed of its own for `purpose`, from which `seed` cannot be worked out. */
[[gnu::format(printf, 2, 3)]]
Seed seed_derive(const Seed *seed, const char *purpose, ...);

SeedHex seed_hex(const Seed *seed);

/* The SHA-256 of the seed, which is published before orders open. */
SeedHex seed_commitment(const Seed *seed);
