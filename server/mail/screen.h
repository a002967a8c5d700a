/*
 * Turns away mail that is made to overwhelm GMime, which recurses into each group of addresses and
 * spends hundreds of bytes on each header, address and part, without any limit.
 */
#pragma once

#include <glib.h>

/* It judges by the look of each line, body or not, with bounds far past any honest mail's. */
bool screen_passes(GBytes *raw);
