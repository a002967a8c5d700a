/* OpenSSH's SSHSIG signatures with Ed25519, as `ssh-keygen -Y` makes and checks them. */
#pragma once

#include "server/base/problem.h"

#include <stdint.h>

#define NAMESPACE_ORDERS "etape-orders"
#define NAMESPACE_RECEIPT "etape-receipt"

typedef struct {
    uint8_t bytes[32];
} PublicKey;

typedef struct {
    PublicKey public_key;
    uint8_t secret[64];
} SigningKey;

SigningKey signing_key_from_seed(const uint8_t seed[32]);

/* Reads "ssh-ed25519 AAAA... comment". The comment may be empty. */
bool public_key_parse(const char *line, PublicKey *key, char **comment, GError **error);

/* "ssh-ed25519 AAAA...", and "SHA256:..." as ssh-keygen prints it. */
char *public_key_line(const PublicKey *key);
char *public_key_fingerprint(const PublicKey *key);

/* `text` followed by its armoured signature. */
char *sshsig_sign(const SigningKey *key, const char *purpose, const char *text);

typedef struct {
    GBytes *message, *signature;
    PublicKey signer;
} Signed;

void signed_clear(Signed *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Signed, signed_clear)

/* Splits a message from the signature after it, and checks that. Whose key it is, it cannot say. */
bool sshsig_verify(GBytes *bytes, const char *purpose, Signed *document, GError **error);
