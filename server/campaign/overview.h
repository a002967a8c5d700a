/* What anyone may know of a campaign, and of which there are. */
#pragma once

#include "server/campaign/visit.h"

/* Only the operator is shown the private ones. */
json_t *campaign_list(Service *service, bool private_too, GError **error);

json_t *campaign_describe(Visit *visit, GError **error);
