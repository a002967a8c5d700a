/* The parts of a story that describe things as they stand, rather than what happened. */
#include "server/render/story.h"

#include "rules/core/words.h"

/* Beyond this many, only the towns of the reader's side are listed. */
enum { TOWNS_LISTED_MAX = 60 };

char *story_reader(const json_t *report, const Scenario *scenario)
{
    const char *seat = field_text(report, "seat");
    if (seat)
        return g_strdup(scenario->seats[scenario_find_seat(scenario, seat)].name);
    if (field_text(report, "side"))
        return g_strdup_printf("What %s knew", side_name(scenario, field_text(report, "side")));
    return g_strdup(field_is(report, "audience", "gm") ? "The whole truth" : "For spectators");
}

char *story_dateline(const json_t *report)
{
    const char *turn = field_text(report, "turn_name");
    int days = (int)field_number(report, "days");
    if (field_number(report, "day") == 0)
        return g_strdup_printf("The eve of a campaign of at most %d %ss", days, turn);
    return g_strdup_printf("The %s of %s %d of %d", g_str_equal(turn, "day") ? "evening" : "end",
                           turn, (int)field_number(report, "day"), days);
}

char *story_place(const json_t *thing)
{
    const char *town = field_text(thing, "town");
    return g_strconcat(field_text(thing, "square"), town ? " " : nullptr, town, nullptr);
}

char *story_strength(const json_t *unit, const Scenario *scenario)
{
    json_int_t strength = field_number(unit, scenario->rules->wording.strength);
    GString *text = g_string_new(nullptr);
    if (strength > 0)
        words_append_number(text, strength);
    return g_string_free(text, false);
}

char *story_gauges(const json_t *unit, const Scenario *scenario)
{
    const RuleSystem *rules = scenario->rules;
    GString *text = g_string_new(nullptr);
    bool telling = false;
    for (int i = 0; i < rules->gauge_count; i++) {
        const Gauge *gauge = &rules->gauges[i];
        int reading = (int)field_number(unit, gauge->name);
        telling |= reading > 0 || (gauge->runs_out && field_kind(unit, scenario)->commanded);
        WORDS_APPEND(text, text->len ? "/" : "", words_digits(reading).text);
    }
    return g_string_free(g_string_truncate(text, telling ? text->len : 0), false);
}

char *story_strength_heading(const Scenario *scenario)
{
    const char *word = scenario->rules->wording.strength;
    return g_strdup_printf("%c%s", g_ascii_toupper(*word), word + 1);
}

char *story_gauges_heading(const Scenario *scenario)
{
    GString *text = g_string_new(nullptr);
    for (int gauge = 0; gauge < scenario->rules->gauge_count; gauge++) {
        const char *word = scenario->rules->gauges[gauge].name;
        g_string_append_printf(text, "%s%c%s", gauge > 0 ? "/" : "", g_ascii_toupper(*word),
                               word + 1);
    }
    return g_string_free(text, false);
}

const char *story_ahead_heading(const json_t *holder)
{
    return field_is(holder, "turn_name", "day") ? "The week ahead" : "Looking ahead";
}

char *story_contact(const json_t *contact, const json_t *report, const Scenario *scenario)
{
    g_autofree char *place = story_place(contact);
    GString *text = g_string_new(nullptr);
    WORDS_APPEND(text, field_kind(contact, scenario)->noun, " at ", place);
    if (scenario->side_count > 2)
        WORDS_APPEND(text, " (", side_name(scenario, field_text(contact, "side")), ")");
    if (field_number(contact, "day") < field_number(report, "day"))
        WORDS_APPEND(text, ", last seen on ", scenario->rules->wording.turn, " ",
                     words_digits(field_number(contact, "day")).text);
    if (field_number(contact, "scouted"))
        g_string_append_printf(text, "; on %s %d scouts counted", scenario->rules->wording.turn,
                               (int)field_number(contact, "scouted"));
    for (const char *const *fact = scenario->rules->contact_facts;
         field_number(contact, "scouted") && *fact; fact++) {
        g_string_append(text, fact == scenario->rules->contact_facts ? " " : ", ");
        words_append_number(text, field_number(contact, *fact));
        g_string_append_printf(text, " %s", *fact);
    }
    return g_string_free(text, false);
}

static void add_clause(GString *text, const char *clause)
{
    if (clause)
        WORDS_APPEND(text, text->len ? "; " : "", clause);
}

char *story_unit_remark(const json_t *unit)
{
    GString *remark = g_string_new(field_text(unit, "commander"));
    add_clause(remark, field_text(unit, "makeup"));
    add_clause(remark, field_text(unit, "doing"));
    add_clause(remark, field_text(unit, "trouble"));
    return g_string_free(remark, false);
}

char *story_depot_remark(const json_t *depot, const json_t *report, const Scenario *scenario)
{
    GString *remark = g_string_new(
        field_text(report, "side") ? nullptr : side_name(scenario, field_text(depot, "side")));
    add_clause(remark, field_flag(depot, "main") ? "main depot" : nullptr);
    add_clause(remark, field_flag(depot, "manned") ? nullptr : "UNMANNED, so it issues nothing");
    EACH_ITEM (line, depot, "orders")
        add_clause(remark, json_string_value(line));
    return g_string_free(remark, false);
}

static GPtrArray *in_order_of_battle(Arena *arena, const json_t *report)
{
    GPtrArray *groups = arena_list(arena);
    GHashTable *by_leader = arena_table(arena);
    EACH_ITEM (unit, report, "units") {
        const char *leader = field_text(unit, field_text(unit, "leader") ? "leader" : "id");
        GPtrArray *group = g_hash_table_lookup(by_leader, leader);
        if (!group) {
            g_ptr_array_add(groups, group = arena_list(arena));
            g_hash_table_insert(by_leader, (char *)leader, group);
        }
        g_ptr_array_insert(group, field_text(unit, "leader") ? -1 : 0, unit);
    }
    GPtrArray *units = arena_list(arena);
    EACH (GPtrArray, group, groups)
        g_ptr_array_extend(units, group, nullptr, nullptr);
    return units;
}

GPtrArray *story_commands(Arena *arena, const json_t *report, const Scenario *scenario)
{
    const GPtrArray *units = in_order_of_battle(arena, report);
    GPtrArray *commands = arena_list(arena);
    GHashTable *by_seat = arena_table(arena);
    EACH (json_t, unit, units) {
        const char *seat = field_text(unit, "seat");
        Command *command = g_hash_table_lookup(by_seat, seat);
        if (!command) {
            command = ARENA_NEW(arena, Command, 1);
            *command =
                (Command){&scenario->seats[scenario_find_seat(scenario, seat)], arena_list(arena)};
            g_hash_table_insert(by_seat, (char *)seat, command);
            g_ptr_array_insert(commands, field_is(report, "seat", seat) ? 0 : -1, command);
        }
        g_ptr_array_add(command->units, unit);
    }
    return commands;
}

static void free_text(void *text)
{
    g_string_free(text, true);
}

/* Such as " (airfield)". */
static void append_traits(GString *out, const json_t *town, const RuleSystem *rules)
{
    for (int i = 0; i < rules->town_field_count; i++) {
        const json_t *value = json_object_get(town, rules->town_fields[i].name);
        g_autofree char *words = g_strdelimit(g_strdup(rules->town_fields[i].name), "_", ' ');
        if (json_is_boolean(value))
            g_string_append_printf(out, " (%s%s)", json_is_true(value) ? "" : "no ", words);
    }
}

static void add_scores(GPtrArray *sentences, Arena *arena, const json_t *report,
                       const Scenario *scenario)
{
    EACH_ITEM (army, report, "armies")
        if (field_number(army, "score") > 0)
            g_ptr_array_add(sentences,
                            (char *)arena_printf(arena, "%s has %d %s.",
                                                 side_name(scenario, field_text(army, "side")),
                                                 (int)field_number(army, "score"),
                                                 scenario->rules->wording.score));
}

GPtrArray *story_holdings(Arena *arena, const json_t *report, const Scenario *scenario)
{
    g_autoptr(GHashTable) by_side =
        g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, free_text);
    const char *only =
        scenario->map.town_count > TOWNS_LISTED_MAX ? field_text(report, "side") : nullptr;
    EACH_ITEM (town, report, "towns") {
        const char *side = field_text(town, "side") ? field_text(town, "side") : "";
        if (only && !g_str_equal(side, only))
            continue;
        GString *list = g_hash_table_lookup(by_side, side);
        if (!list)
            g_hash_table_insert(by_side, (char *)side, list = g_string_new(nullptr));
        g_string_append_printf(list, "%s%s %s", list->len ? ", " : "", field_text(town, "town"),
                               field_text(town, "square"));
        append_traits(list, town, scenario->rules);
    }
    GPtrArray *sentences = arena_list(arena);
    SideId first = only ? scenario_find_side(scenario, only) : 0;
    for (SideId side = first; side <= (only ? first : scenario->side_count); side++) {
        bool neutral = side == scenario->side_count;
        const GString *list = g_hash_table_lookup(by_side, neutral ? "" : scenario->sides[side].id);
        if (list)
            g_ptr_array_add(sentences,
                            (char *)arena_printf(arena, "%s holds %s.",
                                                 neutral ? "Nobody" : scenario->sides[side].name,
                                                 list->str));
    }
    add_scores(sentences, arena, report, scenario);
    return sentences;
}

Square story_focus(const json_t *report, const Map *map)
{
    EACH_ITEM (unit, report, "units")
        if (field_is(unit, "seat", field_text(report, "seat")))
            return field_square(unit);
    return square_at(map->width / 2, map->height / 2);
}
