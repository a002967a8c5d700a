/* Letters between seats, and reading what has been said to a seat. */
#pragma once

#include "server/campaign/running.h"

/* For a seat: {"to", "text"}. Its writer is never told when it arrives, which would be a bearing.
 */
json_t *letters_send(Visit *visit, json_t *request, GError **error);

/* As a day is published: posts the letters in its sheets, and sends off the couriers. */
bool letters_despatch(Visit *visit, const Run *run, GError **error);

/* Text of several lines, each tidied, from a field of at most `limit` characters; or nullptr. */
const char *letters_read_text(const Node *root, const char *key, int limit);
