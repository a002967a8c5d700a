/* The phases that open and close a turn, and movement. */
#pragma once

#include "rules/sector/forces.h"

void sector_phase_orders(Day *day);
void sector_phase_move(Day *day);
void sector_phase_end(Day *day);
