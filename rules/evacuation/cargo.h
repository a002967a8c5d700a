/* Assets: taking them up, putting them down, dropping them, and getting them away. */
#pragma once

#include "rules/evacuation/forces.h"

/* Leaves the unit's load and guards on its square, and records each kind of asset as `event`. */
void evacuation_put_down(Day *day, Unit *unit, int event);

void evacuation_phase_load(Day *day);
void evacuation_phase_evacuate(Day *day);
