/* The phases that open and close a turn, and morale. */
#pragma once

#include "rules/motorised/forces.h"

void motorised_phase_orders(Day *day);

/* Follows each phase of fire, so that no later phase meets a platoon without a battalion. */
void motorised_phase_morale(Day *day);

void motorised_phase_end(Day *day);
