/* Charges, and the taking of trucks and guarded caches. */
#pragma once

#include "rules/evacuation/forces.h"

void evacuation_phase_melee(Day *day);
