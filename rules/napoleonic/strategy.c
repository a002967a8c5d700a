#include "rules/napoleonic/strategy.h"

/* What a town is worth, in the same coin as a step of marching. */
enum {
    STEP_COST = 2,
    WORTH_TOWN = 12,
    WORTH_OBJECTIVE = 24, /* shared among the towns that an objective needs */
    WORTH_MAIN_DEPOT = 8,
    WORTH_DEFENCE = 8,
    CROWDING_COST = 9, /* for each corps more than the enemy there calls for */
};

enum { THREAT_STEPS = 5, THREAT_DAYS = 2, GUARD_STEPS = 2, FACT_MEN = 2 };

static int corps_men(const Settings *settings)
{
    return BRIGADE_STEPS * (settings->corps_infantry * settings->step_men +
                            settings->corps_cavalry * settings->cavalry_step_men);
}

int strategy_men_of(const Intelligence *known, const Contact *corps)
{
    /* A corps in the field has usually left a brigade behind, or lost as much. */
    return corps->scouted ? corps->facts[FACT_MEN] : corps_men(known->settings) * 5 / 6;
}

int strategy_enemy_men(const Intelligence *known, Square square, int steps, int age)
{
    int men = 0;
    EACH_AROUND (const Contact, contact, known->contacts, square, steps)
        if (contact->kind == CORPS && square_steps(contact->square, square) <= steps &&
            intelligence_age(known, contact) <= age)
            men += strategy_men_of(known, contact);
    return men;
}

int strategy_own_men(const Intelligence *known, Square square, int steps)
{
    int men = 0;
    EACH_AROUND (const Unit, unit, known->units, square, steps)
        if (unit->kind == CORPS && square_steps(unit->square, square) <= steps)
            men += troops_men(known->scenario, unit);
    return men;
}

typedef struct {
    int stake; /* what it counts towards anyone's victory */
    int worth; /* 0 for a town that needs no corps */
    int room;  /* how many more corps it has work for */
} Prospect;

static void weigh_victory(const Intelligence *known, Prospect *prospects)
{
    const Scenario *scenario = known->scenario;
    for (const Side *side = scenario->sides; side < scenario->sides + scenario->side_count;
         side++) {
        if (side->main_depot != NONE && known->settings->main_depot_wins)
            prospects[side->main_depot].stake += WORTH_MAIN_DEPOT;
        for (int i = 0; i < side->objective_count; i++) {
            const Objective *objective = &side->objectives[i];
            for (int j = 0; j < objective->town_count; j++)
                prospects[objective->towns[j]].stake += MAX(WORTH_OBJECTIVE / objective->hold, 1);
        }
    }
}

static bool has_ambitions(const Intelligence *known)
{
    bool anyone = false;
    for (SideId side = 0; side < known->scenario->side_count; side++)
        anyone |= known->scenario->sides[side].objective_count > 0;
    return !anyone || known->scenario->sides[known->army->side].objective_count > 0;
}

static Prospect *survey_towns(const Intelligence *known)
{
    Prospect *prospects = ARENA_NEW(known->arena, Prospect, known->map->town_count);
    weigh_victory(known, prospects);
    bool ambitious = has_ambitions(known);
    for (TownId town = 0; town < known->map->town_count; town++) {
        Prospect *prospect = &prospects[town];
        Square square = known->map->towns[town].square;
        bool ours = known->towns[town].side == known->army->side;
        int enemy =
            strategy_enemy_men(known, square, ours ? THREAT_STEPS : GUARD_STEPS, THREAT_DAYS);
        prospect->room = 1 + enemy / (corps_men(known->settings) * (ours ? 2 : 1));
        /* A town that decides the campaign by itself is worth all that can be brought against it.
         */
        if (prospect->stake >= WORTH_OBJECTIVE && !ours)
            prospect->room += 3 * strategy_enemy_men(known, square, THREAT_STEPS, CONTACT_DAYS) /
                              corps_men(known->settings);
        /* A side that wins by denying the enemy's objectives cares for nothing else. */
        if (!ours && (ambitious || prospect->stake > 0))
            prospect->worth = WORTH_TOWN + prospect->stake;
        else if (ours && prospect->stake > 0 && (enemy > 0 || !ambitious))
            prospect->worth = (enemy > 0 ? WORTH_DEFENCE : 1) + prospect->stake;
    }
    return prospects;
}

typedef struct {
    guint unit;
    TownId town;
    int score;
} Choice;

static Choice choose(const Intelligence *known, const Prospect *prospects, const Unit *corps,
                     int whim)
{
    Pace pace = troops_pace(known->scenario, corps);
    int days_left = known->scenario->days - known->day + 1;
    Choice best = {.town = NONE, .score = G_MININT};
    for (TownId town = 0; town < known->map->town_count; town++) {
        Square square = known->map->towns[town].square;
        int steps = square_steps(corps->square, square);
        if (prospects[town].worth == 0 || steps * pace.road > days_left * pace.points)
            continue;
        int score = prospects[town].worth - STEP_COST * steps + (whim + town) % 3 -
                    CROWDING_COST * MAX(1 - prospects[town].room, 0);
        if (score > best.score && map_connects(known->map, pace, corps->square, square))
            best = (Choice){.town = town, .score = score};
    }
    return best;
}

static int compare_choices(const void *a, const void *b)
{
    return ((const Choice *)b)->score - ((const Choice *)a)->score;
}

const TownId *strategy_assign(const Intelligence *known, const Dice *whim)
{
    const GPtrArray *units = known->army->units;
    Prospect *prospects = survey_towns(known);
    TownId *targets = ARENA_NEW(known->arena, TownId, units->len);
    int fancy = dice_roll(whim, "caretaker %s", known->scenario->sides[known->army->side].id);

    /* The corps that is best placed for something chooses first. */
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(Choice));
    EACH (const Unit, unit, units) {
        targets[unit_index] = NONE;
        if (unit->kind != CORPS)
            continue;
        Choice choice = choose(known, prospects, unit, fancy);
        choice.unit = unit_index;
        if (choice.town != NONE)
            g_array_append_val(queue, choice);
    }
    g_array_sort(queue, compare_choices);
    for (guint i = 0; i < queue->len; i++) {
        guint index = g_array_index(queue, Choice, i).unit;
        targets[index] = choose(known, prospects, units->pdata[index], fancy).town;
        prospects[targets[index]].room--;
    }
    return targets;
}
