/* Starting a campaign. */
#pragma once

#include "server/campaign/service.h"

/* For the operator. Returns the tokens and invitations, which are never shown again. */
json_t *campaign_create(Service *service, json_t *request, GError **error);
