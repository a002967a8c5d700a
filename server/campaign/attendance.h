/* Who has ordered, who is late or away, and when the caretaker steps in. */
#pragma once

#include "server/campaign/running.h"

/* Whether the GM has given the seat to the caretaker, or its player has gone silent. */
bool attendance_is_abandoned(const Campaign *campaign, const Player *player);

/* For a seat with no sheet. It is `busy` if it has an unfinished plan. */
bool attendance_needs_caretaker(const Campaign *campaign, const Player *player, bool busy);

/* As a day is published: counts it against those who missed it, and tells them and the GM. */
bool attendance_take(Visit *visit, const Run *run, GError **error);

/* For the GM: {"seats"}, each with how it stands for the open day. */
json_t *attendance_survey(Visit *visit, GError **error);
