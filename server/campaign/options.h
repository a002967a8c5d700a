/* What a GM chooses about how a campaign is run. docs/api.md lists the fields. */
#pragma once

#include "rules/core/document.h"
#include "server/store/campaigns.h"

/* A campaign with every option at its default, and day 1 open. */
Campaign *options_default_campaign(void);

/* Reads those that are given. Any field but them and `others`, which end with nullptr, is a fault.
 */
void options_read(Campaign *campaign, const Node *root, const char *const *others);

/* All of them, as options_read takes them. */
json_t *options_describe(const Campaign *campaign);
