/* Movement and pivots, and the fuel that they burn. */
#pragma once

#include "rules/motorised/forces.h"

void motorised_phase_move(Day *day);
