/* Corps that have marched up to a town with only a garrison in it try to storm it. */
#include "rules/napoleonic/bands.h"
#include "rules/napoleonic/combat.h"

static bool is_storming(const Unit *corps, Square town)
{
    return today_of(corps)->storming == town && !corps->gone;
}

static void gather_forces(const Day *day, Combat *storm)
{
    EACH_AROUND (Unit, unit, day->grid, storm->square, 1) {
        bool inside = unit->square == storm->square;
        if (unit->army == storm->forces[0].army && is_storming(unit, storm->square))
            g_ptr_array_add(storm->forces[0].units, unit);
        else if (unit->army == storm->forces[1].army && inside && troops_can_garrison(unit))
            g_ptr_array_add(storm->forces[1].units, unit);
    }
}

/* Beaten militia turns guerrilla without loss, and any other garrison surrenders. */
static void clear_town(Day *day, const Combat *storm, const Unit *captor)
{
    EACH (Unit, garrison, storm->loser->units)
        if (garrison->kind != MILITIA || !band_take_to_country(day, garrison, captor))
            field_surrender(day, garrison, captor);
}

static void storm_town(Day *day, Unit *leader, Unit *garrison)
{
    Combat storm = {
        .name = "storm",
        .square = garrison->square,
        .forces = {{leader->army, arena_list(day->scratch), .defends = false},
                   {garrison->army, arena_list(day->scratch), .defends = true}},
    };
    gather_forces(day, &storm);
    combat_decide(day, &storm);
    bool taken = storm.winner == &storm.forces[0];
    day_record_for(day, leader->army->side, garrison->army->side,
                   (Deed){taken ? EVENT_STORM_WON : EVENT_STORM_LOST, .square = storm.square});
    combat_suffer(day, &storm, storm.winner);
    if (taken) {
        clear_town(day, &storm, leader);
        EACH (Unit, corps, storm.winner->units)
            if (!corps->gone)
                field_advance(day, corps, storm.square);
    } else {
        combat_suffer(day, &storm, storm.loser);
    }
    combat_reveal(day, &storm);
}

void phase_storm(Day *day)
{
    EACH (Unit, corps, day->units) {
        Square town = today_of(corps)->storming;
        if (town == NONE || corps->gone)
            continue;
        Unit *garrison = field_enemy_garrison_at(day, corps, town);
        if (field_enemy_corps_at(day, corps, town))
            day_record(day, (Deed){EVENT_FORESTALLED, corps, .square = corps->square});
        else if (garrison)
            storm_town(day, corps, garrison);
        else
            field_advance(day, corps, town);
    }
}
