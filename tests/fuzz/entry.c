/* libFuzzer's way in. The variable ETAPE_FUZZ names the target. */
#include "server/base/text.h"
#include "tests/support/fuzz_targets.h"

#include <sodium.h>

// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *start(void)
{
    if (sodium_init() < 0)
        g_error("libsodium did not start.");
    text_init();
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    for (int i = 0; i < FUZZ_TARGETS; i++)
        if (g_strcmp0(fuzz_targets[i].name, g_getenv("ETAPE_FUZZ")) == 0)
            return &fuzz_targets[i];
    g_error("ETAPE_FUZZ must name a folder of tests/fuzz/corpus.");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const FuzzTarget *target;
    if (!target)
        target = start();
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    target->run(input);
    return 0;
}
