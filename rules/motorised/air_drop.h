/* Transports fly to any parachute battalion that holds a landing zone and has room for more. */
#pragma once

#include "rules/motorised/forces.h"

void motorised_phase_air_drop(Day *day);
