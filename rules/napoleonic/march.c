/* All march at once: in each impulse the corps take their steps, and then everyone else. */
#include "rules/napoleonic/march.h"

#include "rules/core/journey.h"

static bool follows_order(const Unit *unit)
{
    return today_of(unit)->activity == ACTIVITY_MOVE || today_of(unit)->activity == ACTIVITY_ATTACK;
}

static GPtrArray *lay_out_marches(Day *day)
{
    GPtrArray *marches = arena_list(day->scratch);
    EACH (Unit, unit, day->units) {
        Today *today = today_of(unit);
        today->marching = false;
        if (unit->kind == CONVOY)
            field_note_arrival(day, unit);
        if (!follows_order(unit) && today->activity != ACTIVITY_ERRAND)
            continue;
        March *march = ARENA_NEW(day->scratch, March, 1);
        march->unit = unit;
        if (follows_order(unit)) {
            journey_today(day, unit, &march->stage);
            march->to_go = journey_remaining(unit);
        } else {
            path_first_day(day->map, troops_pace(day->scenario, unit), unit->square, &today->path,
                           &march->stage);
        }
        today->marching = march->stage.count > 0;
        g_ptr_array_add(marches, march);
    }
    return marches;
}

/* Troops that the convoy's side saw on this square last night, if they are still there. */
static const Unit *known_enemy_at(const Day *day, const Unit *convoy, Square square)
{
    EACH_AT (const Unit, unit, day->grid, square) {
        if (!unit_is_enemy(convoy, unit) || unit->kind == CONVOY)
            continue;
        EACH (const Contact, contact, convoy->army->contacts)
            if (contact->square == square && contact->kind == unit->kind &&
                contact->day == day->number - 1)
                return unit;
    }
    return nullptr;
}

/* Infantry that reached a town earlier in the day keeps lesser units out, as a garrison does. */
static const Unit *enemy_infantry_in_town(const Day *day, const Unit *unit, Square square)
{
    if (map_ground(day->map, square)->town == NONE)
        return nullptr;
    EACH_AT (const Unit, other, day->grid, square)
        if (troops_can_garrison(other) && unit_is_enemy(unit, other))
            return other;
    return nullptr;
}

static const Unit *obstacle_to(const Day *day, const March *march, Square next)
{
    const Unit *unit = march->unit;
    const Unit *obstacle = field_enemy_corps_at(day, unit, next);
    if (!obstacle)
        obstacle = enemy_infantry_in_town(day, unit, next);
    if (obstacle || unit->kind == GUERRILLA)
        return obstacle;
    if (unit->kind == CONVOY)
        return known_enemy_at(day, unit, next);
    bool leaving_contact = march->taken == 0 && field_enemy_corps_beside(day, unit, unit->square);
    return leaving_contact ? nullptr : field_enemy_corps_beside(day, unit, next);
}

static void step_lesser_unit(Day *day, March *march, int impulse)
{
    if (march->unit->gone || today_of(march->unit)->withdrew || !march_is_ready(march, impulse))
        return;
    Square next = march->stage.squares[march->taken];
    const Unit *obstacle = obstacle_to(day, march, next);
    if (obstacle) {
        march_stop(march, obstacle);
        return;
    }
    march->taken++;
    day_move(day, march->unit, next);
    field_note_arrival(day, march->unit);
}

/* The corps take the steps that were worked out for this impulse. */
static void step_corps(Day *day, const GPtrArray *marches, int impulse)
{
    g_autoptr(GPtrArray) arrived = g_ptr_array_sized_new(marches->len);
    EACH (March, march, marches) {
        if (march->made == march->taken || march->impulses[march->made] != impulse)
            continue;
        day_move(day, march->unit, march->stage.squares[march->made++]);
        g_ptr_array_add(arrived, march->unit);
    }
    EACH (Unit, corps, arrived) {
        field_note_arrival(day, corps);
        field_overrun(day, corps);
    }
}

static void run_impulses(Day *day, const GPtrArray *marches)
{
    g_autoptr(GPtrArray) corps = g_ptr_array_sized_new(marches->len);
    g_autoptr(GPtrArray) lesser = g_ptr_array_new();
    EACH (March, march, marches)
        if (march->unit->kind != CORPS || march->taken > 0)
            g_ptr_array_add(march->unit->kind == CORPS ? corps : lesser, march);
    for (int impulse = 1; impulse <= settings_of(day->scenario)->day_points; impulse++) {
        step_corps(day, corps, impulse);
        EACH (March, march, lesser)
            step_lesser_unit(day, march, impulse);
    }
}

static void report_march(Day *day, const March *march)
{
    const Unit *unit = march->unit;
    bool arrived = follows_order(unit) ? unit_order(unit)->place_count == 0
                                       : march->taken == today_of(unit)->path.length;
    if (march->taken > 0 && unit->kind != GUERRILLA)
        day_record(day, (Deed){arrived ? EVENT_ARRIVED : EVENT_MARCHED, unit,
                               .square = unit->square, .values = {today_of(unit)->dawn}});
    bool staffs_affair = !follows_order(unit) && unit->kind != CONVOY;
    if (!march->obstacle || staffs_affair || today_of(unit)->storming != NONE)
        return;
    today_of(unit)->queued =
        !unit_is_enemy(unit, march->obstacle) && march->stage.count == march->to_go;
    EventId why = march->taken > 0 ? EVENT_STOPPED_BY_FRIEND : EVENT_STUCK_BEHIND_FRIEND;
    if (unit_is_enemy(unit, march->obstacle))
        why = EVENT_STOPPED_BY_ENEMY;
    day_record(day, (Deed){why, unit, march->obstacle, .square = unit->square});
}

void phase_march(Day *day)
{
    GPtrArray *marches = lay_out_marches(day);
    if (marches->len == 0)
        return;
    march_plan_corps(day, marches);
    run_impulses(day, marches);

    EACH (const March, march, marches) {
        Unit *unit = march->unit;
        today_of(unit)->marching = false;
        if (unit->gone || today_of(unit)->withdrew)
            continue;
        if (follows_order(unit))
            journey_advance(day, unit, today_of(unit)->dawn, march->taken);
        report_march(day, march);
    }
}
