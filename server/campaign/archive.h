/* A whole campaign as one document, and bringing one back to life on another server. */
#pragma once

#include "server/campaign/visit.h"

/* For a GM who is not fogged, and after the end for anyone. */
json_t *archive_export(Visit *visit, GError **error);

/* For the operator. `slug` is nullptr to keep the archive's. Answers as campaign_create does. */
json_t *archive_import(Service *service, json_t *archive, const char *slug, GError **error);
