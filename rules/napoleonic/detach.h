/* Brigades leaving their corps and coming back, and convoys leaving their depots. */
#pragma once

#include "rules/napoleonic/field.h"

/* Makes sure that the unit's side has a garrison in a town that it holds. False if it cannot. */
bool detach_garrison(Day *day, Unit *unit, TownId town);

/* The corps must have cavalry. With an empty `route`, staff will direct the patrol. */
void detach_patrol(Day *day, Unit *corps, Plan route);

/* Sends `amount` from stock in as few convoys as will carry it. */
void detach_convoys(Day *day, Depot *from, TownId to, int amount);

/* Whether the side's doctrine lets a garrison leave its town, or a patrol come in. */
bool detach_may_leave(const Day *day, const Unit *unit);

/* Takes a detachment into a corps. False if the corps has no room. */
bool detach_merge(Day *day, Unit *corps, Unit *detachment);
