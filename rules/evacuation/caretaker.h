/* Plays a side of the evacuation rules from its view alone. */
#pragma once

#include "rules/core/system.h"

/* RuleSystem's caretaker. */
void evacuation_caretaker(const View *view, const Dice *whim, Pathfinder *paths, GString **lines);
