/* The phases that open and close a turn, and movement. */
#pragma once

#include "rules/evacuation/forces.h"

void evacuation_phase_orders(Day *day);
void evacuation_phase_move(Day *day);
void evacuation_phase_end(Day *day);
