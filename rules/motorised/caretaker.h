/* Plays a side of the motorised rules from its view alone. */
#pragma once

#include "rules/core/system.h"

/* RuleSystem's caretaker. */
void motorised_caretaker(const View *view, const Dice *whim, Pathfinder *paths, GString **lines);
