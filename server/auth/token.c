#include "server/auth/token.h"

#include <sodium.h>
#include <string.h>

enum { TOKEN_RANDOM_BYTES = 20 };

Token token_new(void)
{
    uint8_t random[TOKEN_RANDOM_BYTES];
    Token token;
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(token.text, sizeof token.text, random, sizeof random);
    return token;
}

TokenHash token_hash(const char *text)
{
    TokenHash hash;
    crypto_hash_sha256(hash.bytes, (const uint8_t *)text, strlen(text));
    return hash;
}

bool token_hashes_equal(const TokenHash *a, const TokenHash *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}
