#include "rules/motorised/umpire.h"

#include "rules/core/combat.h"
#include "rules/core/routine.h"
#include "rules/core/tabletop.h"
#include "rules/motorised/events.h"
#include "rules/motorised/verbs.h"

const TabletopLoss motorised_tabletop_losses[TABLETOP_LOSSES] = {
    [TABLETOP_PLATOONS] = {"platoons", "Platoons"},
};

static Element *battle_of(Element *battalion)
{
    while (battalion->today.battle != battalion)
        battalion = battalion->today.battle = battalion->today.battle->today.battle;
    return battalion;
}

void motorised_join_battle(const Element *firer, const Element *target)
{
    Element *enemy = target->today.host;
    if (enemy && !enemy->unit.gone && is_among(target, TROOPS))
        battle_of(firer->today.host)->today.battle = battle_of(enemy);
}

static int count_platoons(const Element *battalion)
{
    int count = 0;
    EACH_FOLLOWER(element, battalion)
    count += is_among(element, PLATOONS) && !element->unit.gone;
    return count;
}

/* The platoons listed last go first. The table has already tested morale. */
static void apply_verdict(Day *day, Element *battalion, const Verdict *verdict)
{
    Unit *command = &battalion->unit;
    int spared =
        count_platoons(battalion) - tabletop_losses_of(verdict, command)[TABLETOP_PLATOONS];
    battalion->today.umpired = true;
    EACH_FOLLOWER(element, battalion)
    {
        if (!is_among(element, PLATOONS) || element->unit.gone || spared-- > 0)
            continue;
        day_record(day,
                   (Deed){EVENT_LOST_ON_TABLE, &element->unit, .square = element->unit.square});
        combat_destroy(day, nullptr, &element->unit, LOSS_FIRE);
    }
    if (command->army->side != verdict->winner && routine_marches(day->scenario, command)) {
        day_record(day, (Deed){EVENT_REPULSED, command, .square = command->square});
        unit_set_plan(command, (Plan){});
    }
}

static void umpire_battle(Day *day, const GPtrArray *battalions)
{
    Engagement *engagement = tabletop_engage(day, battle_of(battalions->pdata[0])->unit.square);
    EACH (const Element, battalion, battalions) {
        Combatant *combatant = tabletop_enlist(day, engagement, &battalion->unit);
        combatant->from = battalion->today.dawn;
        combatant->attacks = routine_verb(&battalion->unit) == VERB_ATTACK;
        combatant->most[TABLETOP_PLATOONS] = count_platoons(battalion);
    }
    const Verdict *verdict = tabletop_verdict(day, engagement);
    EACH (Element, battalion, battalions)
        if (verdict)
            apply_verdict(day, battalion, verdict);
}

void motorised_umpire(Day *day)
{
    if (!day->world->engagements)
        return;
    g_autoptr(GHashTable) by_battle = g_hash_table_new(nullptr, nullptr);
    GPtrArray *battles = arena_list(day->scratch);
    EACH (Element, element, day->units) {
        if (element->unit.kind != BATTALION)
            continue;
        if (!g_hash_table_contains(by_battle, battle_of(element))) {
            g_ptr_array_add(battles, arena_list(day->scratch));
            g_hash_table_insert(by_battle, battle_of(element), battles->pdata[battles->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_battle, battle_of(element)), element);
    }
    EACH (const GPtrArray, battalions, battles)
        if (battalions->len > 1)
            umpire_battle(day, battalions);
}
