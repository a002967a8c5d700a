/* What a dishonest operator could do to an archive. */
#pragma once

#include <jansson.h>

/*
 * Signs the whole chain again, over whatever the archive now holds. Unless `rules_version` is 0,
 * the records claim that version. A record whose statement is not JSON is left as it is.
 */
void forgery_sign_again(json_t *archive, int rules_version);
