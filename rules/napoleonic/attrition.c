/* Men lost to hunger, and men who find their way back to the colours. */
#include "rules/napoleonic/field.h"

/* A corps that ends the day with nothing to eat loses men until it draws again. */
static void suffer_attrition(Day *day, Unit *corps)
{
    int men = troops_lose_steps(day, corps, &troops_of(corps)->infantry,
                                settings_of(day->scenario)->attrition_steps, LOSS_ATTRITION);
    day_record(day, (Deed){EVENT_ATTRITION, corps, .square = corps->square,
                           .values = {men, today_of(corps)->foraged}});
    troops_disband_if_spent(day, corps, LOSS_ATTRITION);
}

/* The weakest brigade that can regain a step does. A damaged one never regains its last. */
static bool regain_step(Arm *arm)
{
    uint8_t *weakest = nullptr;
    for (uint8_t *steps = arm->steps; steps < arm->steps + arm->count; steps++)
        if (*steps < BRIGADE_STEPS - 1 && (!weakest || *steps < *weakest))
            weakest = steps;
    if (weakest)
        ++*weakest;
    return weakest;
}

static void regroup(Day *day, Unit *corps)
{
    Troops *troops = troops_of(corps);
    if (troops->today.in_contact || troops->today.fought || troops->today.withdrew ||
        field_enemy_corps_beside(day, corps, corps->square))
        return;
    int before = troops_men(day->scenario, corps);
    for (int i = 0; i < settings_of(day->scenario)->regroup_steps; i++)
        if (!regain_step(&troops->infantry))
            regain_step(&troops->cavalry);
    int men = troops_men(day->scenario, corps) - before;
    if (men > 0)
        day_record(day, (Deed){EVENT_REGROUPED, corps, .square = corps->square, .values = {men}});
}

void phase_attrition(Day *day)
{
    EACH (Unit, corps, day->units) {
        if (corps->kind != CORPS)
            continue;
        if (corps->supply == 0)
            suffer_attrition(day, corps);
        else
            regroup(day, corps);
    }
}
