/* When a campaign ends, and who has won it. */
#include "rules/core/verdict.h"
#include "rules/napoleonic/phases.h"

static Standing standing(const Day *day, SideId side, Standing by_objectives)
{
    TownId town = day->scenario->sides[side].main_depot;
    bool fallen = town != NONE && day->world->towns[town].side != side;
    return fallen && settings_of(day->scenario)->main_depot_wins ? STANDING_BEATEN : by_objectives;
}

void phase_ending(Day *day)
{
    verdict_check(day, &(Judge){.standing = standing}, notes_of(day)->reserve_empty);
}
