#include "server/render/gazette.h"

#include "rules/core/common_events.h"
#include "rules/core/words.h"

enum { SIDES_NAMED_MAX = 6, TOWNS_NAMED_MAX = 4, OBJECTIVES_TOLD_MAX = 3 };
enum { SENTENCES_A_PARAGRAPH = 3 };

static void add_paragraph(json_t *paragraphs, GString *text)
{
    if (text->len > 0)
        json_array_append_new(paragraphs, json_string_nocheck(g_strchomp(text->str)));
    g_string_truncate(text, 0);
}

/* A ruling or a concession ends a campaign before anyone stirs, so its last day has no news. */
static bool was_ruled(const View *view)
{
    return view->outcome.over && view->news->len == 0;
}

static Event ending_of(const View *view)
{
    SideId winner = view->outcome.winner;
    int kind = view->outcome.decisive ? EVENT_DECISIVE_VICTORY : EVENT_VICTORY;
    return (Event){winner == NONE ? EVENT_DRAW : kind, view->day, .who = party_of_side(winner),
                   .square = NONE};
}

/* The news that comes latest in a day, such as a town's fall, is what the rest led to. */
static json_t *headline_of(const View *common)
{
    static const char *const quiet[] = {"The armies are on the march", "No news from the front",
                                        "All quiet"};
    if (common->day == 0)
        return json_string("The armies take the field");
    if (common->news->len == 0 && !common->outcome.over)
        return json_string(quiet[common->day % G_N_ELEMENTS(quiet)]);
    Event ending = ending_of(common);
    const Event *last = common->outcome.over ? &ending : common->news->pdata[common->news->len - 1];
    g_autoptr(GString) text = g_string_new(nullptr);
    event_append(text, common->scenario, last,
                 common->scenario->rules->events[last->kind].headline);
    return json_string_nocheck(text->str);
}

static int count_towns(const View *view, SideId side)
{
    int towns = 0;
    for (TownId town = 0; town < view->scenario->map.town_count; town++)
        towns += view->towns[town].side == side;
    return towns;
}

static void append_standing(GString *text, const View *common)
{
    const Scenario *scenario = common->scenario;
    if (scenario->side_count > SIDES_NAMED_MAX || scenario->map.town_count == 0)
        return;
    g_string_append_printf(text, "Of the %d towns, %s %s %d", scenario->map.town_count,
                           scenario->sides[0].name, common->outcome.over ? "ends with" : "holds",
                           count_towns(common, 0));
    for (SideId side = 1; side < scenario->side_count; side++) {
        words_append_separator(text, side, scenario->side_count, "and");
        g_string_append_printf(text, "%s %d", scenario->sides[side].name,
                               count_towns(common, side));
    }
    g_string_append(text, ". ");
}

/* The news as lists of events that differ only in their places. */
static GPtrArray *group_news(Arena *arena, const View *common)
{
    GPtrArray *groups = arena_list(arena);
    GHashTable *by_subject = arena_table(arena);
    EACH (Event, event, common->news) {
        if (common->outcome.over && event->kind == ending_of(common).kind)
            continue;
        const char *subject =
            arena_printf(arena, "%d %d %d", event->kind, event->who.side, event->whom.side);
        if (!g_hash_table_contains(by_subject, subject)) {
            g_ptr_array_add(groups, arena_list(arena));
            g_hash_table_insert(by_subject, (char *)subject, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_subject, subject), event);
    }
    return groups;
}

static void append_group(GString *text, const Scenario *scenario, const GPtrArray *events)
{
    const Event *first = events->pdata[0];
    const EventKind *kind = &scenario->rules->events[first->kind];
    g_auto(GStrv) halves =
        g_strsplit(kind->chronicle ? kind->chronicle : kind->text, "{places}", 2);
    event_append(text, scenario, first, halves[0]);
    for (guint i = 0; halves[1] && i < events->len; i++) {
        Square square = ((const Event *)events->pdata[i])->square;
        TownId town = map_ground(&scenario->map, square)->town;
        words_append_separator(text, (int)i, (int)events->len, "and");
        if (town == NONE)
            g_string_append(text, square_name(square).text);
        else
            g_string_append(text, scenario->map.towns[town].name);
    }
    event_append(text, scenario, first, halves[1] ? halves[1] : "");
    g_string_append_c(text, ' ');
}

static int count_held(const View *view, SideId side, const Objective *objective)
{
    int held = 0;
    for (int i = 0; i < objective->town_count; i++)
        held += view->towns[objective->towns[i]].side == side;
    return held;
}

/* As in "Jaén, and does not" or "6 of 9 named towns, and holds 2". */
static void append_objective(GString *text, const View *view, SideId side,
                             const Objective *objective)
{
    int count = objective->town_count;
    if (objective->hold < count || count > TOWNS_NAMED_MAX)
        g_string_append_printf(text, "%d of ", objective->hold);
    if (count > TOWNS_NAMED_MAX)
        g_string_append_printf(text, "%d named towns", count);
    for (int i = 0; count <= TOWNS_NAMED_MAX && i < count; i++) {
        words_append_separator(text, i, count, "and");
        g_string_append(text, view->scenario->map.towns[objective->towns[i]].name);
    }
    int held = count_held(view, side, objective);
    if (count == 1)
        g_string_append(text, held ? ", and does. " : ", and does not. ");
    else if (held == 0 || held == count)
        g_string_append(text, held ? ", and holds them all. " : ", and holds none of them. ");
    else
        g_string_append_printf(text, ", and holds %d of them. ", held);
}

/* Tells of the best objective that the side met, or else of the ordinary ones that it missed. */
static void append_objectives(GString *text, const View *view, SideId id)
{
    const Side *side = &view->scenario->sides[id];
    const Objective *end = side->objectives + side->objective_count;
    const Objective *met = nullptr;
    for (const Objective *objective = side->objectives; objective < end; objective++)
        if (count_held(view, id, objective) >= objective->hold && (!met || objective->decisive))
            met = objective;
    int told = 0;
    for (const Objective *objective = side->objectives; objective < end; objective++) {
        if (met ? objective != met
                : (told > 0 && objective->decisive) || told == OBJECTIVES_TOLD_MAX)
            continue;
        if (told++ == 0)
            g_string_append_printf(text, "%s set out to hold ", side->name);
        else
            g_string_append(text, "Failing that, it had to hold ");
        append_objective(text, view, id, objective);
    }
}

static void append_if_lost(GString *text, const View *view, SideId side, const char *what,
                           TownId town)
{
    if (town != NONE && side != view->outcome.winner && view->towns[town].side != side)
        g_string_append_printf(text, "%s has lost its %s, %s. ", view->scenario->sides[side].name,
                               what, view->scenario->map.towns[town].name);
}

/* How a side stands on each thing that its scenario asks of it. */
static void append_fortunes(GString *text, const View *view, SideId id)
{
    const RuleSystem *rules = view->scenario->rules;
    const Side *side = &view->scenario->sides[id];
    append_if_lost(text, view, id, "main depot", side->main_depot);
    for (int i = 0; i < rules->side_field_count; i++) {
        const Field *field = &rules->side_fields[i];
        if (field->type == FIELD_TOWN)
            append_if_lost(text, view, id, field->name, side->traits[i]);
        if (!rules->wording.score || !g_str_equal(field->name, "target") || side->traits[i] == NONE)
            continue;
        g_string_append_printf(text, "%s needed %d %s", side->name, side->traits[i],
                               rules->wording.score);
        if (view->audience == AUDIENCE_GM)
            g_string_append_printf(text, ", and has %d", view_army(view, id)->score);
        g_string_append(text, ". ");
    }
    append_objectives(text, view, id);
}

/* With nothing else to tell the sides apart, it comes to towns and then losses. */
static void append_count(GString *text, const View *view)
{
    const Scenario *scenario = view->scenario;
    SideId winner = view->outcome.winner;
    if (winner == NONE || scenario->rules->wording.score || scenario->side_count > SIDES_NAMED_MAX)
        return;
    bool level = false;
    for (SideId side = 0; side < scenario->side_count; side++)
        level |= side != winner && count_towns(view, side) >= count_towns(view, winner);
    g_string_append(text, scenario->sides[winner].name);
    g_string_append(text, level ? " is level on towns, and has had the lighter losses. "
                                : " holds the most towns. ");
}

/* Only the whole truth has these. Returns whether any side conceded. */
static bool append_collapses(GString *text, const View *view)
{
    bool early = !was_ruled(view) && view->day < view->scenario->days;
    bool conceded = false;
    EACH (const Army, army, view->armies) {
        const char *name = view->scenario->sides[army->side].name;
        if (army->conceded)
            g_string_append_printf(text, "%s has conceded. ", name);
        else if (early && side_keeps_reserve(view->scenario, army->side) && army->reserve == 0)
            g_string_append_printf(text, "It ends early, for the reserve of %s is empty. ", name);
        conceded |= army->conceded;
    }
    return conceded;
}

static void append_causes(GString *text, const View *view)
{
    const Scenario *scenario = view->scenario;
    bool conceded = append_collapses(text, view);
    if (was_ruled(view)) {
        if (!conceded && view->audience == AUDIENCE_GM)
            g_string_append(text, "The GM has ruled it so. ");
        return;
    }
    gsize before = text->len;
    for (SideId side = 0; side < scenario->side_count; side++)
        if (scenario->side_count <= SIDES_NAMED_MAX || side == view->outcome.winner)
            append_fortunes(text, view, side);
    if (text->len == before && !conceded)
        append_count(text, view);
}

json_t *gazette_issue(const View *common)
{
    const Scenario *scenario = common->scenario;
    json_t *paragraphs = json_array();
    g_autoptr(GString) text = g_string_new(nullptr);
    if (common->outcome.over) {
        Event ending = ending_of(common);
        event_append(text, scenario, &ending, scenario->rules->events[ending.kind].text);
        g_string_append_c(text, ' ');
        append_causes(text, common);
    } else if (common->day == 0)
        g_string_append(
            text,
            scenario->description
                ? scenario->description
                : "The commanders have their instructions, and the first marches are expected.");
    else if (common->news->len == 0)
        g_string_append(text,
                        "There is no word of a battle, and no town has changed hands. Where the "
                        "columns are, their commanders are not saying.");
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *groups = group_news(scratch, common);
    EACH (const GPtrArray, group, groups) {
        if (group_index % SENTENCES_A_PARAGRAPH == 0)
            add_paragraph(paragraphs, text);
        append_group(text, scenario, group);
    }
    add_paragraph(paragraphs, text);

    append_standing(text, common);
    int left = scenario->days - common->day;
    if (!common->outcome.over)
        g_string_append_printf(text, "The campaign has at most %d %s%s to run.", left,
                               scenario->rules->wording.turn, left == 1 ? "" : "s");
    add_paragraph(paragraphs, text);
    return json_pack("{si so so}", "day", common->day, "headline", headline_of(common),
                     "paragraphs", paragraphs);
}
