/* Platoons on ATTACK that reach trucks or dumps with no troops to guard them. */
#pragma once

#include "rules/motorised/forces.h"

void motorised_phase_overrun(Day *day);
