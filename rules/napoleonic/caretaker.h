/* Plays a side from its view alone, by writing ordinary order lines. */
#pragma once

#include "rules/core/view.h"

void caretaker_plan(const View *view, const Dice *whim, Pathfinder *paths, GString **lines);
