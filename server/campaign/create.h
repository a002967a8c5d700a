/* Starting a campaign. */
#pragma once

#include "server/campaign/visit.h"

/* For the operator. Returns the tokens and invitations, which are never shown again. */
json_t *campaign_create(Service *service, json_t *request, GError **error);

/* The rest is shared with an import. */

/* Reads the required field "slug". */
char *create_read_slug(const Node *root);

/* Starts a transaction, and stores the visit's campaign with its seats and a first seed. */
bool create_begin(Visit *visit, const json_t *scenario, GError **error);

/* Lets in the first GM, and every seat as of `epoch`, saves the campaign, and commits. */
json_t *create_finish(Visit *visit, int epoch, char *gm_email, GError **error);
