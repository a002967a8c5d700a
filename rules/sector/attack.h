/* The three ways to attack. Each is a phase, and the blows of a phase fall together. */
#pragma once

#include "rules/sector/forces.h"

void sector_phase_artillery(Day *day);
void sector_phase_helicopters(Day *day);
void sector_phase_land_attacks(Day *day);
