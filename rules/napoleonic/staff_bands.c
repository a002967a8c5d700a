/* When and where a band that has no orders lies in wait. */
#include "rules/napoleonic/bands.h"
#include "rules/napoleonic/staff.h"

/* A convoy seen this near and this lately is taken to mean another. */
enum { TRAFFIC_STEPS = 4, TRAFFIC_DAYS = 4 };

/* The enemy's town in the middle of the band's block, or NONE. */
static TownId occupied_town(const Intelligence *known, const Troops *band)
{
    TownId town = map_ground(known->map, band->centre)->town;
    return intelligence_enemy_holds(known, town) ? town : NONE;
}

/* Everyone knows that an army fed from a main depot sends convoys through the towns it holds. */
static bool is_on_supply_line(const Intelligence *known, TownId town)
{
    if (town == NONE)
        return false;
    Doctrine doctrine = doctrine_of(known->scenario, known->towns[town].side);
    return doctrine == DOCTRINE_CONVOY || doctrine == DOCTRINE_RESERVE;
}

static bool is_guarded(const Intelligence *known, Square square)
{
    const Contact *patrol =
        intelligence_contact_near(known, CAVALRY, square, 2 * known->settings->cavalry_guard, 0);
    return intelligence_contact_near(known, CORPS, square, known->settings->corps_guard, 0) ||
           (patrol && square_kings(patrol->square, square) <= known->settings->cavalry_guard);
}

/* The road that can be watched from a square, and most of all where a convoy was last seen. */
static int prospects_of(const Intelligence *known, Square square, const Contact *convoy)
{
    int reach = known->settings->ambush_reach;
    int prospects = 0;
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            Square near = square + square_at(across, down);
            if (map_holds(known->map, near) && map_ground(known->map, near)->roads)
                prospects += convoy && convoy->square == near ? 3 : 1;
        }
    }
    return prospects;
}

static bool reaches_in_a_day(const Intelligence *known, const Troops *band, Square square)
{
    Path way;
    return !intelligence_enemy_holds(known, map_ground(known->map, square)->town) &&
           band_find_way(known->scenario, known->towns, known->paths, known->arena, band, square,
                         &way) &&
           way.arrival <= known->settings->day_points;
}

static Square choose_station(const Intelligence *known, const Troops *band, const Contact *convoy)
{
    int block = known->settings->band_block;
    Square best = NONE;
    int best_prospects = 0;
    for (int down = -block; down <= block; down++) {
        for (int across = -block; across <= block; across++) {
            Square square = band->centre + square_at(across, down);
            int prospects = map_holds(known->map, square) ? prospects_of(known, square, convoy) : 0;
            if (prospects > best_prospects && !is_guarded(known, square) &&
                reaches_in_a_day(known, band, square)) {
                best = square;
                best_prospects = prospects;
            }
        }
    }
    return best;
}

Square staff_plan_band(const Intelligence *known, const Troops *band, bool *raid)
{
    if (troops_steps_lost(&band->unit) >= known->settings->band_caution)
        return NONE;
    TownId town = occupied_town(known, band);
    const Contact *convoy =
        intelligence_contact_near(known, CONVOY, band->centre, TRAFFIC_STEPS, TRAFFIC_DAYS);
    *raid = !convoy && known->settings->raids && town != NONE &&
            intelligence_contact_near(known, BRIGADE, band->centre, 0, 0);
    if (*raid)
        return is_guarded(known, band->unit.square) ? NONE : band->centre;
    return convoy || is_on_supply_line(known, town) ? choose_station(known, band, convoy) : NONE;
}
