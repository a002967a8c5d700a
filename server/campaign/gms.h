/* A campaign's GMs: adding one, their details and their fog, and a new link for one who lost it. */
#pragma once

#include "server/campaign/visit.h"
#include "server/store/gms.h"

/* For the GM: {"gms"}, each {"number", "name", "email", "fogged", "you"}. */
json_t *gms_list(Visit *visit, GError **error);

/* For a GM who does not play: {"name", "email"} gives {"number", "gm_token", "gm_url"}. */
json_t *gms_add(Visit *visit, json_t *request, GError **error);

/* For that GM or the operator: {"name", "email", "fogged"}. There is no way out of the fog. */
bool gms_change(Visit *visit, int number, json_t *changes, GError **error);

/* For the operator: shuts that GM out, and gives {"number", "gm_token", "gm_url"}. */
json_t *gms_reissue(Visit *visit, int number, GError **error);

/* The caller's own row. The operator counts as the first GM. */
Gm *gms_own(const Visit *visit, GError **error);

/* Stores a GM with a new token and link, in the caller's transaction, and returns those. */
json_t *gms_appoint(const Visit *visit, const Gm *gm, GError **error);
