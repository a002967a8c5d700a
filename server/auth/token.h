/* Bearer tokens: random, and kept only as hashes. */
#pragma once

#include <stdint.h>

typedef struct {
    char text[44];
} Token;

typedef struct {
    uint8_t bytes[32];
} TokenHash;

Token token_new(void);
TokenHash token_hash(const char *text);

/* In constant time. */
bool token_hashes_equal(const TokenHash *a, const TokenHash *b);
