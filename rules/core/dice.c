#include "rules/core/dice.h"

#include <sodium.h>
#include <string.h>

static Seed authenticate(const Seed *seed, const char *purpose)
{
    Seed mac;
    crypto_auth_hmacsha256(mac.bytes, (const uint8_t *)purpose, strlen(purpose), seed->bytes);
    return mac;
}

static int roll_seeded(const Dice *dice, const char *purpose, int faces)
{
    /* Bytes from here up would favour the low faces. */
    int fair_bytes = (G_MAXUINT8 + 1) / faces * faces;
    for (Seed mac = authenticate(&dice->seed, purpose);; mac = authenticate(&mac, purpose))
        for (int i = 0; i < SEED_BYTES; i++)
            if (mac.bytes[i] < fair_bytes)
                return mac.bytes[i] % faces + 1;
}

Dice dice_seeded(const Seed *seed)
{
    return (Dice){roll_seeded, *seed};
}

Dice dice_average(void)
{
    return (Dice){.roll = nullptr};
}

[[gnu::format(printf, 3, 0)]]
static int roll(const Dice *dice, int faces, const char *purpose, va_list arguments)
{
    if (!dice->roll)
        return (faces + 1) / 2;
    g_autofree char *text = g_strdup_vprintf(purpose, arguments);
    return dice->roll(dice, text, faces);
}

int dice_roll(const Dice *dice, const char *purpose, ...)
{
    va_list arguments;
    va_start(arguments, purpose);
    int face = roll(dice, DIE_FACES, purpose, arguments);
    va_end(arguments);
    return face;
}

int dice_roll_faces(const Dice *dice, int faces, const char *purpose, ...)
{
    va_list arguments;
    va_start(arguments, purpose);
    int face = roll(dice, faces, purpose, arguments);
    va_end(arguments);
    return face;
}

Seed seed_derive(const Seed *seed, const char *purpose, ...)
{
    va_list arguments;
    va_start(arguments, purpose);
    g_autofree char *text = g_strdup_vprintf(purpose, arguments);
    va_end(arguments);
    return authenticate(seed, text);
}

SeedHex seed_hex(const Seed *seed)
{
    SeedHex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, seed->bytes, SEED_BYTES);
    return hex;
}

SeedHex seed_commitment(const Seed *seed)
{
    Seed hash;
    crypto_hash_sha256(hash.bytes, seed->bytes, SEED_BYTES);
    return seed_hex(&hash);
}
