/* What the fuzzer drives, and the corpus suite replays: each takes any bytes as far as they go. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name; /* also that of its folder in tests/fuzz/corpus */
    /* Says whether the input was taken as good. It aborts if a promise is broken. */
    bool (*run)(GBytes *input);
} FuzzTarget;

enum { FUZZ_TARGETS = 5 };
extern const FuzzTarget fuzz_targets[FUZZ_TARGETS];
