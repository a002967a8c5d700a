/* This rule system's part in a forecast: whom to reckon with, and how to save a starving corps. */
#pragma once

#include "rules/core/view.h"

bool advice_imagine(const View *view, const Contact *contact, Unit *ghost);
void advice_give(const View *view, Forecast *forecast, Pathfinder *paths);
