/* SHA-256, by which a signed record covers everything else in an archive. */
#pragma once

#include "rules/core/document.h"

#include <stdint.h>

typedef struct {
    uint8_t bytes[32];
} Digest;

typedef struct {
    char text[2 * sizeof(Digest) + 1];
} DigestHex;

Digest digest_bytes(GBytes *bytes);

/* Of its compact form with sorted keys, and 3.0 as 3, so that no reformatting changes it. */
Digest digest_json(const json_t *json);

DigestHex digest_hex(Digest digest);

/* As a JSON string. */
json_t *digest_string(Digest digest);

/* Whether `string`, which may be nullptr or anything else, is that. */
bool digest_is(Digest digest, const json_t *string);
