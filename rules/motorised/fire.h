/* Shelling and direct fire, and the ammunition that they spend. */
#pragma once

#include "rules/motorised/forces.h"

void motorised_phase_shell(Day *day);
void motorised_phase_fire(Day *day);
