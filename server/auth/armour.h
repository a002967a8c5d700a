/* A signed sheet in base64 between two marker lines, so that no mail client can alter its bytes. */
#pragma once

#include <glib.h>

char *armour_wrap(GBytes *signed_sheet);

/*
 * The bytes in the first armour of `text`, however it has been wrapped, spaced or quoted, or
 * nullptr if there is none. Armour with no end gives what there is of it.
 */
GBytes *armour_unwrap(const char *text, size_t size);
