/* A GM's rulings, each with its reason and kept for good. docs/api.md gives their forms. */
#pragma once

#include "server/campaign/visit.h"

/* For the GM. A held day is then run again, and a ruling that ends the campaign ends it at once. */
json_t *rulings_make(Visit *visit, json_t *request, GError **error);

/* For the GM: {"rulings"}, with those that were withdrawn or rolled back. */
json_t *rulings_list(Visit *visit, GError **error);

/* For the GM: {"battles"} of a day whose orders are closed. */
json_t *rulings_list_battles(Visit *visit, GError **error);

/* For a seat. Its side concedes once every seat of it that a person is playing has said so. */
json_t *rulings_concede(Visit *visit, bool concedes, GError **error);

/* At the tabletop's time-out. The caller has the exclusive lock, and commits. */
bool rulings_leave_battles_to_dice(Visit *visit, GError **error);
