#include "rules/napoleonic/combat.h"

#include "rules/core/sighting.h"

/* Against dice that always tie, as a forecast's do. */
enum { TIE_ROLLS_MAX = 20 };

static gint64 men_of(const Day *day, const Force *force)
{
    gint64 men = 0;
    EACH (const Unit, unit, force->units)
        men += troops_men(day->scenario, unit);
    return men;
}

static int modifier_of(const Day *day, const Combat *combat, const Force *force, const Force *enemy)
{
    const Settings *settings = settings_of(day->scenario);
    const Ground *ground = map_ground(day->map, combat->square);
    gint64 theirs = men_of(day, enemy);
    g_assert(theirs > 0);
    gint64 margins = MAX(men_of(day, force) - theirs, 0) * 100 / (theirs * settings->odds_percent);
    bool good_ground = ground->town != NONE || ground->terrain == TERRAIN_DIFFICULT;
    /* More than this could change no result, and would only tell the enemy's exact strength. */
    int certain = 2 * DIE_FACES - 1 + settings->ground_bonus;
    return (int)MIN(margins * settings->odds_bonus, certain) +
           (force->defends && good_ground ? settings->ground_bonus : 0);
}

static int roll_two(const Day *day, const Combat *combat, const char *whose, int attempt)
{
    int total = 0;
    for (int die = 2 * attempt + 1; die <= 2 * attempt + 2; die++)
        total += dice_roll(day->dice, "%s %s %s %d", combat->name, square_name(combat->square).text,
                           whose, die);
    return total;
}

void combat_decide(Day *day, Combat *combat)
{
    Force *forces = combat->forces;
    int rolls[2];
    int modifiers[2];
    int lead = 0;
    /* When both sides attack, nobody defends, and a tie is rolled again. */
    for (int attempt = 0; lead == 0 && attempt < TIE_ROLLS_MAX; attempt++) {
        for (int i = 0; i < 2; i++) {
            rolls[i] =
                roll_two(day, combat, day->scenario->sides[forces[i].army->side].id, attempt);
            modifiers[i] = modifier_of(day, combat, &forces[i], &forces[!i]);
        }
        lead = rolls[0] + modifiers[0] - rolls[1] - modifiers[1];
        if (lead == 0)
            lead = forces[0].defends - forces[1].defends;
    }
    int won = lead < 0;
    combat->winner = &forces[won];
    combat->loser = &forces[!won];
    combat->losses_roll = roll_two(day, combat, "(losses)", 0);
    day_record_for(day, combat->winner->army->side, combat->loser->army->side,
                   (Deed){EVENT_COMBAT_DICE, .square = combat->square,
                          .values = {rolls[won], modifiers[won], rolls[!won], modifiers[!won],
                                     combat->losses_roll}});
}

const TabletopLoss combat_tabletop_losses[TARGETS] = {
    [TARGET_INFANTRY] = {"infantry", "Infantry steps (tenths of a brigade)"},
    [TARGET_CAVALRY] = {"cavalry", "Cavalry steps"},
    [TARGET_GUNS] = {"guns", "Guns"},
};

bool combat_take_verdict(Day *day, Combat *combat)
{
    Engagement *engagement = tabletop_engage(day, combat->square);
    if (!engagement)
        return false;
    for (int i = 0; i < 2; i++) {
        EACH (const Unit, unit, combat->forces[i].units) {
            const Troops *troops = troops_of(unit);
            Combatant *combatant = tabletop_enlist(day, engagement, unit);
            combatant->from = troops->today.dawn;
            combatant->attacks = troops->today.activity == ACTIVITY_ATTACK;
            combatant->most[TARGET_INFANTRY] = arm_steps(&troops->infantry);
            combatant->most[TARGET_CAVALRY] = arm_steps(&troops->cavalry);
            combatant->most[TARGET_GUNS] = troops->guns;
        }
    }
    combat->verdict = tabletop_verdict(day, engagement);
    if (!combat->verdict)
        return false;
    int won = combat->verdict->winner == combat->forces[1].army->side;
    combat->winner = &combat->forces[won];
    combat->loser = &combat->forces[!won];
    return true;
}

/* How strong the unit's strongest brigade or battery is, with its whole strength to break ties. */
static int exposure(const Unit *unit, Target target)
{
    const Troops *troops = troops_of(unit);
    if (target == TARGET_GUNS)
        return troops->guns;
    const Arm *arm = target == TARGET_CAVALRY ? &troops->cavalry : &troops->infantry;
    if (arm->count == 0)
        return 0;
    return arm->steps[arm_strongest(arm)] * (BRIGADES_MAX * BRIGADE_STEPS + 1) + arm_steps(arm);
}

typedef struct {
    int men, guns;
} Toll;

static void strike(Day *day, const Force *force, Target target, int steps, Toll *tolls)
{
    for (; steps > 0; steps--) {
        guint hit = 0;
        EACH (const Unit, unit, force->units)
            if (exposure(unit, target) > exposure(force->units->pdata[hit], target))
                hit = unit_index;
        Troops *troops = force->units->pdata[hit];
        if (target == TARGET_GUNS) {
            int guns = MIN(troops->guns, settings_of(day->scenario)->step_guns);
            troops->guns -= guns;
            tolls[hit].guns += guns;
        } else {
            Arm *arm = target == TARGET_CAVALRY ? &troops->cavalry : &troops->infantry;
            tolls[hit].men += troops_lose_steps(day, &troops->unit, arm, 1, LOSS_BATTLE);
        }
    }
}

static Toll suffer_verdict(Day *day, const Verdict *verdict, Unit *unit)
{
    Troops *troops = troops_of(unit);
    const int *losses = tabletop_losses_of(verdict, unit);
    Toll toll = {.guns = MIN(troops->guns, losses[TARGET_GUNS])};
    troops->guns -= toll.guns;
    toll.men +=
        troops_lose_steps(day, unit, &troops->infantry, losses[TARGET_INFANTRY], LOSS_BATTLE);
    toll.men += troops_lose_steps(day, unit, &troops->cavalry, losses[TARGET_CAVALRY], LOSS_BATTLE);
    return toll;
}

void combat_suffer(Day *day, const Combat *combat, const Force *force)
{
    const Settings *settings = settings_of(day->scenario);
    int column = combat->losses_roll - LOWEST_LOSS_ROLL;
    bool won = force == combat->winner;
    Toll *tolls = ARENA_NEW(day->scratch, Toll, force->units->len);
    if (combat->verdict) {
        EACH (Unit, unit, force->units)
            tolls[unit_index] = suffer_verdict(day, combat->verdict, unit);
    } else if (won) {
        strike(day, force, TARGET_INFANTRY, settings->winner_steps[column], tolls);
    } else {
        strike(day, force, TARGET_INFANTRY, settings->loser_steps[column], tolls);
        strike(day, force, TARGET_CAVALRY, settings->loser_cavalry_steps[column], tolls);
        strike(day, force, TARGET_GUNS, settings->loser_gun_steps[column], tolls);
    }
    EACH (Unit, unit, force->units) {
        const Toll *toll = &tolls[unit_index];
        today_of(unit)->fought = true;
        today_of(unit)->storming = NONE;
        if (!won)
            unit_set_plan(unit, (Plan){});
        Deed deed = {won ? EVENT_FOUGHT_AND_WON : EVENT_FOUGHT_AND_LOST, unit,
                     .square = combat->square, .values = {toll->men}};
        if (toll->men == 0)
            deed.kind = won ? EVENT_JOINED_AND_WON : EVENT_JOINED_AND_LOST;
        day_record(day, deed);
        if (toll->guns > 0)
            day_record(day, (Deed){EVENT_GUNS_LOST, unit, .square = combat->square,
                                   .values = {toll->guns}});
        troops_disband_if_spent(day, unit, LOSS_BATTLE);
    }
}

void combat_reveal(Day *day, const Combat *combat)
{
    for (int i = 0; i < 2; i++)
        EACH (const Unit, unit, combat->forces[i].units)
            if (unit->kind != GUERRILLA)
                sighting_spot(day, combat->forces[!i].army, unit, nullptr);
}
