/* Numbers with a MAC after them, for reply addresses and subscription links. Case does not matter.
 */
#pragma once

#include "rules/core/dice.h"

enum { VOUCHER_NUMBERS_MAX = 3 };

typedef struct {
    int numbers[VOUCHER_NUMBERS_MAX];
    int count;
} Voucher;

/* Such as "12-0-3-9f2c...". The MAC also covers `context`, which is not written out. */
char *voucher_write(const Seed *key, Voucher voucher, const char *context);

/* Reads the numbers, on which nothing may be relied until voucher_is_good says so. */
bool voucher_read(const char *text, int count, Voucher *voucher);
bool voucher_is_good(const Seed *key, const char *text, Voucher voucher, const char *context);
