#include "rules/sector/attack.h"

#include "rules/core/combat.h"
#include "rules/core/routine.h"
#include "rules/sector/events.h"
#include "rules/sector/verbs.h"

enum { BLOW_DIE, BLOW_ROLL, BLOW_DAMAGE, BLOW_DEFENCE, BLOW_EFFECT };
enum { PERCENT = 100 };

/* Line troops screen whatever else is in their sector. */
static int rank_by_kind(const Unit *enemy)
{
    return SUBJECT(enemy->kind) & LINE_TROOPS ? 0 : 1;
}

static int rank_for_guns(const Unit *, const Unit *enemy)
{
    return enemy->kind == ARTILLERY ? NONE : rank_by_kind(enemy);
}

static int rank_for_helicopters(const Unit *, const Unit *enemy)
{
    return enemy->kind == HELICOPTER ? NONE : rank_by_kind(enemy);
}

/* What bars its way comes before anything else that is next to it. */
static int rank_on_land(const Unit *attacker, const Unit *enemy)
{
    const Path *path = &attacker->route.path;
    if (attacker->kind == ANTI_AIRCRAFT && enemy->kind == HELICOPTER)
        return NONE;
    bool ahead = path->length > 0 && enemy->square == square_step(attacker->square, path->steps[0]);
    return rank_by_kind(enemy) + (ahead ? 0 : 2);
}

/* Rolls an attack, and returns it as a deed that lacks only its kind. */
static Deed roll_blow(const Day *day, const Unit *attacker, const Unit *target)
{
    const Formation *formation = formation_of(attacker);
    int die = formation->profile.attack;
    int roll = dice_roll_faces(day->dice, die, "attack %s", attacker->id);
    return (Deed){.who = attacker,
                  .whom = target,
                  .square = target->square,
                  .values = {[BLOW_DIE] = die,
                             [BLOW_ROLL] = roll,
                             [BLOW_DAMAGE] = formation->in_command ? roll : roll / 2,
                             [BLOW_DEFENCE] = sector_defence(target)}};
}

static bool succeeds(const Deed *blow)
{
    return blow->values[BLOW_DAMAGE] > blow->values[BLOW_DEFENCE];
}

/* Only a unit that was told to attack has a failure to report. */
static bool can_attack(Day *day, const Unit *unit, bool ordered)
{
    if (!formation_of(unit)->supplied && ordered)
        day_record(day, (Deed){EVENT_CANNOT_ATTACK, unit, .square = unit->square});
    return formation_of(unit)->supplied && formation_of(unit)->profile.attack > 0;
}

/* A forecast leaves the enemy where it was seen, so it has no use for the dice. */
static bool is_for_real(const Day *day)
{
    return !world_is_imagined(day->world);
}

static void shell(Day *day, const Unit *guns, Unit *target)
{
    Deed blow = roll_blow(day, guns, target);
    blow.kind = EVENT_SHELLING_FAILED;
    if (succeeds(&blow)) {
        blow.values[BLOW_EFFECT] = dice_roll(day->dice, "effect %s", guns->id);
        bool kills = blow.values[BLOW_EFFECT] >= settings_of(day->scenario)->artillery_kills;
        blow.kind = kills ? EVENT_SHELLING_DESTROYED : EVENT_SHELLING_SUPPRESSED;
        if (kills)
            combat_destroy(day, guns, target, LOSS_ARTILLERY);
        else
            formation_of(target)->suppressed = true;
    }
    day_record(day, blow);
}

static void fire_as_ordered(Day *day, const Unit *guns, Square square)
{
    if (square_kings(guns->square, square) > settings_of(day->scenario)->artillery_range) {
        day_record(day, (Deed){EVENT_OUT_OF_RANGE, guns, .square = square});
        return;
    }
    formation_of(guns)->today.fired = true;
    Unit *target = combat_target(day, guns, square, 0, rank_for_guns);
    if (!target)
        day_record(day, (Deed){EVENT_SHELLED_NOTHING, guns, .square = square});
    else if (is_for_real(day))
        shell(day, guns, target);
}

static void fire_at_will(Day *day, const Unit *guns)
{
    const Settings *settings = settings_of(day->scenario);
    Unit *target = combat_target(day, guns, guns->square,
                                 MIN(settings->artillery_range, settings->sight), rank_for_guns);
    if (target)
        shell(day, guns, target);
}

void sector_phase_artillery(Day *day)
{
    EACH (const Unit, guns, day->units) {
        Square square = formation_of(guns)->today.target;
        if (guns->kind != ARTILLERY || !can_attack(day, guns, square != NONE))
            continue;
        if (square != NONE)
            fire_as_ordered(day, guns, square);
        else if (is_for_real(day) && (!unit_order(guns) || routine_verb(guns) == VERB_AUTO))
            fire_at_will(day, guns);
    }
    combat_clear_the_field(day);
}

static void strike(Day *day, Unit *helicopter, Unit *target)
{
    Deed blow = roll_blow(day, helicopter, target);
    bool kills = succeeds(&blow);
    blow.kind = kills ? EVENT_STRIKE_DESTROYED : EVENT_STRIKE_FAILED;
    day_record(day, blow);
    blow.kind = kills ? EVENT_LOST_TO_STRIKE : EVENT_SURVIVED_STRIKE;
    blow.who = target;
    blow.whom = nullptr;
    day_record(day, blow);
    if (kills)
        combat_destroy(day, helicopter, target, LOSS_STRIKE);

    int risk = settings_of(day->scenario)->helicopter_risk;
    int roll = dice_roll_faces(day->dice, PERCENT, "risk %s", helicopter->id);
    day_record(day, (Deed){roll <= risk ? EVENT_HELICOPTER_LOST : EVENT_HELICOPTER_BACK, helicopter,
                           .square = target->square, .values = {roll, risk}});
    if (roll <= risk)
        combat_destroy(day, nullptr, helicopter, LOSS_DOWNED);
}

void sector_phase_helicopters(Day *day)
{
    EACH (Unit, unit, day->units) {
        if (routine_verb(unit) != VERB_STRIKE || !can_attack(day, unit, true))
            continue;
        Square square = unit_order(unit)->places[0];
        Unit *target = combat_target(day, unit, square, 0, rank_for_helicopters);
        if (!sector_within_air_cover(day->scenario, day->world->towns, unit->army->side, square))
            day_record(day, (Deed){EVENT_NO_AIRFIELD, unit, .square = square});
        else if (!target)
            day_record(day, (Deed){EVENT_STRUCK_NOTHING, unit, .square = square});
        else if (is_for_real(day))
            strike(day, unit, target);
    }
    combat_clear_the_field(day);
}

void sector_phase_land_attacks(Day *day)
{
    EACH (const Unit, unit, day->units) {
        int verb = routine_verb(unit);
        if (!(SUBJECT(unit->kind) & LINE_TROOPS) || verb == VERB_MOVE ||
            !can_attack(day, unit, verb == VERB_ATTACK) || !is_for_real(day))
            continue;
        Unit *target = combat_target(day, unit, unit->square, 1, rank_on_land);
        if (!target)
            continue;
        Deed blow = roll_blow(day, unit, target);
        blow.kind = succeeds(&blow) ? EVENT_ATTACK_DESTROYED : EVENT_ATTACK_FAILED;
        day_record(day, blow);
        if (succeeds(&blow))
            combat_destroy(day, unit, target, LOSS_LAND);
    }
    combat_clear_the_field(day);
}
