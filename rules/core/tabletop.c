#include "rules/core/tabletop.h"

#include "rules/core/day.h"
#include "rules/core/scenario_read.h"
#include "rules/core/words.h"

Engagement *tabletop_engage(Day *day, Square square)
{
    World *world = day->world;
    if (!world->engagements)
        return nullptr;
    Engagement *engagement = ARENA_NEW(world->arena, Engagement, 1);
    *engagement = (Engagement){square, .combatants = arena_list(world->arena)};
    g_ptr_array_add(world->engagements, engagement);
    return engagement;
}

Combatant *tabletop_enlist(Day *day, Engagement *engagement, const Unit *unit)
{
    Arena *arena = day->world->arena;
    Combatant *combatant = ARENA_NEW(arena, Combatant, 1);
    combatant->unit = arena_copy(arena, unit, day->scenario->rules->unit_size);
    combatant->from = unit->square;
    g_ptr_array_add(engagement->combatants, combatant);
    return combatant;
}

static bool is_verdict_on(const Verdict *verdict, const Engagement *engagement)
{
    if (verdict->square != engagement->square ||
        g_hash_table_size(verdict->losses) != engagement->combatants->len)
        return false;
    bool winner_fought = verdict->winner == NONE;
    EACH (const Combatant, combatant, engagement->combatants) {
        if (!tabletop_losses_of(verdict, combatant->unit))
            return false;
        winner_fought |= combatant->unit->army->side == verdict->winner;
    }
    return winner_fought;
}

const Verdict *tabletop_verdict(const Day *day, Engagement *engagement)
{
    const Verdict *latest = nullptr;
    EACH (const Verdict, verdict, day->verdicts)
        if (is_verdict_on(verdict, engagement))
            latest = verdict;
    engagement->decided = latest;
    return latest && latest->winner != NONE ? latest : nullptr;
}

const int *tabletop_losses_of(const Verdict *verdict, const Unit *unit)
{
    return g_hash_table_lookup(verdict->losses, unit->id);
}

void tabletop_copy_verdicts(World *morning, const World *from)
{
    EACH (const Verdict, verdict, from->verdicts) {
        Verdict *copy = ARENA_COPY(morning->arena, verdict, 1);
        copy->losses = arena_table(morning->arena);
        GHashTableIter each;
        g_hash_table_iter_init(&each, verdict->losses);
        for (void *id, *losses; g_hash_table_iter_next(&each, &id, &losses);)
            g_hash_table_insert(copy->losses, (char *)arena_text(morning->arena, id),
                                ARENA_COPY(morning->arena, (int *)losses, TABLETOP_LOSSES_MAX));
        g_ptr_array_add(morning->verdicts, copy);
    }
}

static void read_losses(const RuleSystem *rules, const Node *node, const int *most, int *losses)
{
    const char *names[TABLETOP_LOSSES_MAX + 1] = {};
    for (int i = 0; i < rules->tabletop_loss_count; i++) {
        names[i] = rules->tabletop_losses[i].name;
        losses[i] = node_number(node, names[i], 0, most ? most[i] : G_MAXINT, 0);
    }
    if (node->json)
        node_object(node, names);
}

static const Engagement *find_engagement(const World *evening, const Node *root)
{
    Square square = scenario_read_place(&evening->scenario->map, root, "battle");
    const Engagement *found = nullptr;
    EACH (const Engagement, engagement, evening->engagements)
        if (engagement->square == square && (!found || found->decided))
            found = engagement;
    if (!found && square != NONE)
        node_fault(root, "battle", "there is no battle at %s today.", square_name(square).text);
    return found;
}

void tabletop_complete_verdict(const World *evening, const Node *root)
{
    const Engagement *engagement = find_engagement(evening, root);
    if (!NODE_OBJECT(root, "reason", "battle", "winner", "losses", "dice") || !engagement)
        return;
    SideId winner = scenario_read_side(evening->scenario, root, "winner");
    bool winner_fought = winner == NONE;
    Node losses = node_field(root, "losses");
    const char **ids = ARENA_NEW(root->arena, const char *, engagement->combatants->len + 1);
    json_t *units = json_array();
    EACH (const Combatant, combatant, engagement->combatants) {
        Node own = node_field(&losses, combatant->unit->id);
        int taken[TABLETOP_LOSSES_MAX];
        read_losses(evening->scenario->rules, &own, combatant->most, taken);
        ids[combatant_index] = combatant->unit->id;
        json_array_append_new(units, json_string(combatant->unit->id));
        winner_fought |= combatant->unit->army->side == winner;
    }
    json_object_set_new(root->json, "units", units);
    if (losses.json)
        node_object(&losses, ids);
    if (!winner_fought)
        node_fault(root, "winner", "this side is not in the battle.");
}

/* Once the players have been given a later word on a battle, the earlier must never come back. */
static bool replaces(const Verdict *later, const Verdict *earlier, const Node *units)
{
    bool shared = false;
    for (size_t i = 0; i < json_array_size(units->json); i++) {
        const char *id = json_string_value(json_array_get(units->json, i));
        shared |= g_hash_table_contains(earlier->losses, id);
    }
    return shared && later->square == earlier->square;
}

Ruled tabletop_take_verdict(World *morning, const Node *root)
{
    const Scenario *scenario = morning->scenario;
    Verdict *verdict = ARENA_NEW(morning->arena, Verdict, 1);
    *verdict = (Verdict){scenario_read_place(&scenario->map, root, "battle"),
                         scenario_read_side(scenario, root, "winner"), arena_table(morning->arena)};
    bool dice = node_switch(root, "dice", false);
    if (dice == node_has(root, "winner") || (dice && node_has(root, "losses")))
        node_fault(root, nullptr,
                   "give either a \"winner\" and any \"losses\", or \"dice\": true.");

    Node units = node_field(root, "units");
    Node losses = node_field(root, "losses");
    for (int i = 0, count = node_length(&units, UNITS_MAX, "units"); i < count; i++) {
        Node item = node_item(&units, i);
        const char *id = arena_text(morning->arena, node_name(&item, nullptr, ""));
        Node own = node_field(&losses, id);
        int *taken = ARENA_NEW(morning->arena, int, TABLETOP_LOSSES_MAX);
        read_losses(scenario->rules, &own, nullptr, taken);
        g_hash_table_insert(verdict->losses, (char *)id, taken);
    }
    if (root->faults->len > 0)
        return (Ruled){};
    for (guint i = morning->verdicts->len; i-- > 0;)
        if (replaces(verdict, morning->verdicts->pdata[i], &units))
            g_ptr_array_remove_index(morning->verdicts, i);
    g_ptr_array_add(morning->verdicts, verdict);
    const char *place = map_place_text(&scenario->map, morning->arena, verdict->square);
    const char *text =
        dice ? arena_printf(morning->arena, "The battle at %s is left to the dice.", place)
             : arena_printf(morning->arena,
                            "The battle at %s was fought on the table, and won by %s.", place,
                            scenario->sides[verdict->winner].name);
    return (Ruled){"battle", text, {NONE, NONE}, .is_public = true};
}
