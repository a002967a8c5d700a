/* The second day of a band's cycle: an ambush on a convoy, or a raid on a depot. */
#include "rules/napoleonic/field.h"
#include "rules/napoleonic/supply.h"

/* In the order of their events. */
typedef enum { RESULT_REPULSED, RESULT_FAILED, RESULT_CAPTURED } Result;
enum { VALUE_ROLL, VALUE_LOST_STEPS, VALUE_SUPPLIES, VALUE_MEN };

/* The fullest enemy convoy that stood on or passed through the squares round the band today. */
static Unit *find_convoy(const Day *day, const Unit *band)
{
    Unit *fullest = nullptr;
    EACH_AROUND (Unit, convoy, notes_of(day)->convoy_tracks, band->square,
                 settings_of(day->scenario)->ambush_reach)
        if (!convoy->gone && unit_is_enemy(band, convoy) &&
            (!fullest || convoy->supply > fullest->supply))
            fullest = convoy;
    return fullest;
}

static Unit *find_depot_garrison(const Day *day, const Unit *band)
{
    Square town = troops_of(band)->target;
    bool in_reach = square_kings(band->square, town) <= settings_of(day->scenario)->ambush_reach;
    return in_reach && day_depot_at(day, town) ? field_enemy_garrison_at(day, band, town) : nullptr;
}

/* An enemy corps or patrol near enough to keep the band quiet. */
static const Unit *find_guard(const Day *day, const Unit *band)
{
    const Settings *settings = settings_of(day->scenario);
    EACH_AROUND (const Unit, unit, day->grid, band->square,
                 MAX(settings->corps_guard, settings->cavalry_guard)) {
        if (!unit_is_enemy(band, unit))
            continue;
        if (unit->kind == CORPS &&
            square_steps(unit->square, band->square) <= settings->corps_guard)
            return unit;
        if (unit->kind == CAVALRY &&
            square_kings(unit->square, band->square) <= settings->cavalry_guard)
            return unit;
    }
    return nullptr;
}

static Result result_of(const Settings *settings, int score)
{
    if (score >= settings->ambush_captured)
        return RESULT_CAPTURED;
    return score <= settings->ambush_repulsed ? RESULT_REPULSED : RESULT_FAILED;
}

static void capture_convoy(Day *day, Unit *convoy, Deed *deed)
{
    const Settings *settings = settings_of(day->scenario);
    deed->values[VALUE_SUPPLIES] = convoy->supply;
    deed->values[VALUE_MEN] = settings->escort_steps * settings->step_men;
    convoy->army->losses[LOSS_AMBUSH] += deed->values[VALUE_MEN];
    day_remove(day, convoy);
}

static void plunder_depot(Day *day, Unit *garrison, Deed *deed)
{
    Depot *depot = day_depot_at(day, garrison->square);
    deed->values[VALUE_SUPPLIES] = depot->stock;
    deed->values[VALUE_MEN] =
        troops_lose_steps(day, garrison, &troops_of(garrison)->infantry, 1, LOSS_AMBUSH);
    supplies_lose(depot->army, &depot->stock, depot->stock);
}

static void attack(Day *day, Unit *band, Unit *victim)
{
    bool raid = troops_of(band)->raiding;
    int roll = dice_roll(day->dice, "ambush %s", band->id);
    int modifier = -troops_steps_lost(band);
    Result result = result_of(settings_of(day->scenario), roll + modifier);
    Deed deed = {(raid ? EVENT_RAID_REPULSED : EVENT_AMBUSH_REPULSED) + (int)result,
                 band,
                 victim,
                 raid ? victim->square : band->square,
                 {roll, modifier}};

    if (result == RESULT_REPULSED)
        deed.values[VALUE_MEN] =
            troops_lose_steps(day, band, &troops_of(band)->infantry, 1, LOSS_AMBUSH);
    else if (result == RESULT_CAPTURED)
        (raid ? plunder_depot : capture_convoy)(day, victim, &deed);
    day_record(day, deed);

    supply_make_good(day, victim->army, deed.values[VALUE_SUPPLIES]);
    troops_disband_if_spent(day, band, LOSS_AMBUSH);
    if (raid)
        troops_disband_if_spent(day, victim, LOSS_AMBUSH);
}

void phase_ambush(Day *day)
{
    EACH (Unit, band, day->units) {
        if (band->kind != GUERRILLA || troops_of(band)->cycle != CYCLE_ATTACK)
            continue;
        Unit *victim =
            troops_of(band)->raiding ? find_depot_garrison(day, band) : find_convoy(day, band);
        const Unit *guard = victim ? find_guard(day, band) : nullptr;
        if (victim && !guard)
            attack(day, band, victim);
        else
            day_record(day, (Deed){victim ? EVENT_GUARDED : EVENT_NOTHING_CAME, band, guard,
                                   .square = band->square});
    }
}
