/* Who is in supply and who is under command. Both are settled each evening, for the next turn. */
#pragma once

#include "rules/sector/forces.h"

/* Works both out for every unit, and records who lacks them or has got them back. */
void sector_phase_support(Day *day);

/* The same, recording nothing, for a world that was read or ruled on rather than played. */
void sector_settle(Day *day, const Node *root);

/* RuleSystem's list_fed_squares: what the side's logistics units and cities reach. */
void sector_list_fed_squares(const View *view, Pathfinder *paths, GArray *squares);
