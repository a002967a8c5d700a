/* Initiative: each commander's cards, and which of his elements they activate. */
#pragma once

#include "rules/evacuation/forces.h"

/* Deals the cards, and plays them for the elements that have orders. */
void evacuation_phase_cards(Day *day);

/* Plays a card that is left over for an element that has none. False if there is none to play. */
bool evacuation_play_spare_card(Element *element);
