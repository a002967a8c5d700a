/* Finds a signed sheet in a mail, and undoes what mail does to text, so that it verifies. */
#pragma once

#include "server/mail/letter.h"

/*
 * The signed sheet that is attached or, armoured or not, in `fresh`; or nullptr if there is none.
 * If no reading of it verifies, one that does not is returned, so that its sender can be told why.
 */
GBytes *signed_text_find(const Letter *letter, const char *fresh);
