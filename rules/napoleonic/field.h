/* Who stands where during a day, and what happens when a corps comes upon them. */
#pragma once

#include "rules/napoleonic/phases.h"

Unit *field_corps_at(const Day *day, Square square);

/* An enemy corps of `unit` on `square`, or orthogonally next to it. */
Unit *field_enemy_corps_at(const Day *day, const Unit *unit, Square square);
Unit *field_enemy_corps_beside(const Day *day, const Unit *unit, Square square);

/* A brigade or militia that holds the town on `square` for its owner, other than `except`. */
Unit *field_garrison_at(const Day *day, Square square, const Unit *except);
Unit *field_enemy_garrison_at(const Day *day, const Unit *unit, Square square);

/* Notes what the later phases need to know of a unit that has come onto its square. */
void field_note_arrival(Day *day, Unit *unit);

/* The corps takes convoys on its square, and drives off patrols, brigades and bands. */
void field_overrun(Day *day, Unit *corps);

/* Moves a corps one square away from `enemy`. False if there is no free square. */
bool field_fall_back(Day *day, Unit *corps, const Unit *enemy);

/* Moves an attacker into the square that its enemy has left, if nothing else now bars it. */
void field_advance(Day *day, Unit *corps, Square square);

void field_surrender(Day *day, Unit *unit, const Unit *captor);
