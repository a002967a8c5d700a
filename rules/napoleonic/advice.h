/* This rule system's part in a forecast: whom to reckon with, and how to save a starving corps. */
#pragma once

#include "rules/core/view.h"

bool advice_imagine(const View *view, const Contact *contact, Unit *ghost);
void advice_give(const View *view, const Orders *orders, Forecast *forecast, Pathfinder *paths);
void advice_list_fed_squares(const View *view, Pathfinder *paths, GArray *squares);
