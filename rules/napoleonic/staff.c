/* Carries out what each side's staff plan. The planning sees only that side's Intelligence. */
#include "rules/napoleonic/staff.h"

#include "rules/napoleonic/bands.h"
#include "rules/napoleonic/detach.h"
#include "rules/napoleonic/towns.h"

static void head_for(const Intelligence *known, Unit *unit, Square square)
{
    Today *today = today_of(unit);
    PathQuery direct = {unit->square, square, .pace = troops_pace(known->scenario, unit)};
    if (intelligence_safe_path(known, direct.pace, unit->square, square, &today->path) ||
        path_find(known->paths, &direct, known->arena, &today->path))
        today->activity = ACTIVITY_ERRAND;
}

/* Under the convoy doctrine each army, which is to say each seat, keeps cavalry on patrol. */
static void keep_patrols_out(Day *day, const Army *army)
{
    int *patrols = ARENA_NEW(day->scratch, int, day->scenario->seat_count);
    EACH (const Unit, unit, army->units)
        patrols[unit->seat] += unit->kind == CAVALRY;
    EACH (Unit, unit, army->units) {
        while (unit->kind == CORPS && troops_of(unit)->cavalry.count > 0 &&
               patrols[unit->seat] < settings_of(day->scenario)->army_patrols) {
            detach_patrol(day, unit, (Plan){});
            patrols[unit->seat]++;
        }
    }
}

static void post_reserves(Day *day, const Intelligence *known)
{
    const GPtrArray *postings = staff_plan_reserves(known);
    EACH (const Posting, posting, postings) {
        Unit *brigade = posting->brigade;
        if (posting->town == NONE) {
            unit_set_plan(brigade, plan_of(day->world->arena, VERB_REJOIN, NONE));
            continue;
        }
        Square square = day->map->towns[posting->town].square;
        if (brigade->square != square)
            head_for(known, brigade, square);
        else if (!day_depot_at(day, square))
            towns_found_depot(day, brigade, posting->town);
    }
}

static void direct_convoy(Day *day, const Intelligence *known, Unit *convoy)
{
    TownId *bound = &troops_of(convoy)->bound;
    if (*bound == NONE || intelligence_enemy_holds(known, *bound)) {
        *bound = staff_find_haven(known, convoy);
        if (*bound == NONE)
            return;
        if (day->map->towns[*bound].square != convoy->square)
            day_record(day, (Deed){EVENT_CONVOY_TURNED, convoy, .square = convoy->square,
                                   .values = {*bound}});
    }
    head_for(known, convoy, day->map->towns[*bound].square);
}

static void direct_band(Day *day, const Intelligence *known, Unit *band)
{
    bool raid = false;
    Square target = staff_plan_band(known, troops_of(band), &raid);
    if (target != NONE)
        band_start_cycle(day, band, target, raid);
    else if (band_find_way(day->scenario, known->towns, day->paths, day->scratch, troops_of(band),
                           troops_of(band)->hideout, &today_of(band)->path))
        today_of(band)->activity = ACTIVITY_ERRAND;
}

static void direct_unit(Day *day, const Intelligence *known, Unit *unit, Grid *covered)
{
    if (unit_order(unit) && unit_order(unit)->verb == VERB_REJOIN) {
        const Unit *corps = army_find_unit(unit->army, troops_of(unit)->corps);
        if (corps)
            head_for(known, unit, corps->square);
    } else if (!staff_directs(unit)) {
        return;
    } else if (unit->kind == CONVOY) {
        direct_convoy(day, known, unit);
    } else if (unit->kind == CAVALRY) {
        head_for(known, unit, staff_plan_patrol(known, troops_of(unit), covered));
    } else if (unit->kind == GUERRILLA) {
        direct_band(day, known, unit);
    }
}

static bool has_staff_work(const Scenario *scenario, const Army *army)
{
    Doctrine doctrine = doctrine_of(scenario, army->side);
    EACH (const Unit, unit, army->units)
        if (unit->kind != CORPS && (!troops_can_garrison(unit) || unit_order(unit)))
            return true;
    return doctrine == DOCTRINE_RESERVE || doctrine == DOCTRINE_CONVOY;
}

static void run_staff(Day *day, const Army *army)
{
    const Intelligence *known = intelligence_new(day->scratch, day->scenario, day->world->towns,
                                                 army, day->number, day->paths);
    if (known->doctrine == DOCTRINE_CONVOY)
        keep_patrols_out(day, army);
    if (known->doctrine == DOCTRINE_RESERVE)
        post_reserves(day, known);
    if (known->doctrine == DOCTRINE_CONVOY || known->doctrine == DOCTRINE_RESERVE) {
        const GPtrArray *despatches = staff_plan_convoys(known);
        EACH (const Despatch, despatch, despatches)
            detach_convoys(day, despatch->from, despatch->to, despatch->amount);
    }
    Grid *covered = grid_new(day->scratch, army->contacts->len);
    EACH (Unit, unit, army->units)
        direct_unit(day, known, unit, covered);
}

void phase_staff(Day *day)
{
    EACH (const Army, army, day->world->armies)
        if (has_staff_work(day->scenario, army))
            run_staff(day, army);
}
