/* Trucks and dumps: whom they serve, how they are spent, and how they come back. */
#pragma once

#include "rules/motorised/forces.h"

/* Whether the side that has these stores can use that load of them. */
bool motorised_can_use(const Scenario *scenario, const Element *stores, int load);

/*
 * Where a battalion would take a load from: its pallets, its own trucks, any others, or a dump.
 * Only what was in reach at dawn, and still is, will serve. nullptr if nothing will.
 */
Element *motorised_source(const Day *day, const Element *battalion, int load);

/* Uses up one load from that source. A truck goes to the rear. */
void motorised_spend(Day *day, Element *battalion, Element *source, int load);

/* Takes one load off stores, and takes them off the map if it was their last. */
void motorised_lose_load(Day *day, const Unit *attacker, Element *stores);

/* An empty truck or wagon of the battalion. */
Unit *motorised_raise_truck(Day *day, const Element *battalion, int load, Square square);

/* These two bring a battalion's counts up to date. The first needs the units formed up. */
void motorised_count_platoons(const Day *day);
void motorised_count_loads(const Day *day, Element *battalion);

/* Spent trucks come back full, at the baseline or a dump. */
void motorised_phase_return(Day *day);

/* Trucks that have caught up join their column, and each battalion takes stock. */
void motorised_phase_stock(Day *day);

/* RuleSystem's list_fed_squares: where a battalion's command would have a dump in reach. */
void motorised_list_fed_squares(const View *view, Pathfinder *paths, GArray *squares);
