#include "rules/core/scenario_read.h"

#include "rules/core/sighting.h"
#include "rules/core/system.h"
#include "rules/core/words.h"

enum { ID_LETTERS_MAX = 40, OBJECTIVES_MAX = 100, DEFAULT_DAYS = 20, ABOUT_LETTERS_MAX = 10'000 };

const char *const scenario_battle_choices[] = {"dice", "tabletop", nullptr};

static bool is_id(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool joins = at > text && (strchr("-_. ", *at) || g_unichar_ismark(letter));
        if (!g_unichar_isalnum(letter) && !joins)
            return false;
    }
    return g_utf8_strlen(text, -1) <= ID_LETTERS_MAX;
}

const char *scenario_read_id(const Node *node, GHashTable *taken, void *owner)
{
    const char *id = node_require(node, "id") ? node_name(node, "id", nullptr) : nullptr;
    if (!id)
        return nullptr;
    const char *key = words_fold(node->arena, id);
    if (!is_id(id))
        node_fault(node, "id",
                   "\"%s\" will not do. An id starts with a letter or digit, and has at most %d "
                   "of them, spaces, stops, hyphens and underscores.",
                   id, ID_LETTERS_MAX);
    else if (g_hash_table_contains(taken, key))
        node_fault(node, "id", "\"%s\" is used twice. Give each its own id.", id);
    else
        g_hash_table_insert(taken, (char *)key, owner);
    return id;
}

static void offer_name(const Node *node, Guess *guess, const char *name, const char *id)
{
    if (name && id)
        guess_offer(guess, words_fold(node->arena, name), id);
}

/* What was typed may be a misspelt id, a name, or for a seat the id of its side. */
static void refuse_player(const Scenario *scenario, const Node *node, const char *key,
                          const char *typed, bool is_seat)
{
    if (node->faults->len >= DOCUMENT_FAULTS_MAX)
        return;
    const char *what = is_seat ? "seat" : "side";
    Guess guess = guess_start(words_fold(node->arena, typed));
    for (SeatId seat = 0; is_seat && seat < scenario->seat_count; seat++) {
        offer_name(node, &guess, scenario->seats[seat].id, scenario->seats[seat].id);
        offer_name(node, &guess, scenario->seats[seat].name, scenario->seats[seat].id);
    }
    for (const Side *side = scenario->sides; side < scenario->sides + scenario->side_count;
         side++) {
        const char *id = side->id;
        if (is_seat)
            id = side->first_seat == NONE ? nullptr : scenario->seats[side->first_seat].id;
        offer_name(node, &guess, side->id, id);
        offer_name(node, &guess, side->name, id);
    }
    if (guess.best)
        node_fault(node, key, "there is no %s \"%s\" in \"%ss\". Did you mean \"%s\"?", what, typed,
                   what, (const char *)guess.best);
    else
        node_fault(node, key, "there is no %s \"%s\" in \"%ss\". Use the id of one that is there.",
                   what, typed, what);
}

SideId scenario_read_side(const Scenario *scenario, const Node *node, const char *key)
{
    const char *id = node_name(node, key, nullptr);
    SideId side = id ? scenario_find_side(scenario, id) : NONE;
    if (id && side == NONE)
        refuse_player(scenario, node, key, id, false);
    return side;
}

SeatId scenario_read_seat(const Scenario *scenario, const Node *node, const char *key)
{
    const char *id = node_name(node, key, nullptr);
    SeatId seat = id ? scenario_find_seat(scenario, id) : NONE;
    if (id && seat == NONE)
        refuse_player(scenario, node, key, id, true);
    return seat;
}

static const RuleSystem *read_rules(const Node *root)
{
    GPtrArray *names = arena_list(root->arena);
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++)
        g_ptr_array_add(names, (char *)(*rules)->name);
    g_ptr_array_add(names, nullptr);
    node_require(root, "rules");
    int index = node_choice(root, "rules", (const char *const *)names->pdata, NONE);
    return index == NONE ? nullptr : rule_systems[index];
}

static void read_setting(const Setting *setting, const Node *settings, int *values)
{
    Node node = node_field(settings, setting->name);

    if (setting->type == FIELD_SWITCH) {
        *values = node_switch(&node, nullptr, *values);
    } else if (setting->count == 1) {
        *values = node_number(&node, nullptr, setting->min, setting->max, *values);
    } else if (json_array_size(node.json) == (size_t)setting->count) {
        for (int i = 0; i < setting->count; i++) {
            Node item = node_item(&node, i);
            values[i] = node_number(&item, nullptr, setting->min, setting->max, values[i]);
        }
    } else if (node.json) {
        node_fault(&node, nullptr, "a list of %d numbers is needed here.", setting->count);
    }
}

void scenario_read_settings(Scenario *scenario, const Node *settings, const char *other)
{
    const RuleSystem *rules = scenario->rules;
    const char **names = ARENA_NEW(settings->arena, const char *, rules->setting_count + 2);
    for (int i = 0; i < rules->setting_count; i++) {
        const Setting *setting = &rules->settings[i];
        names[i] = setting->name;
        read_setting(setting, settings, G_STRUCT_MEMBER_P(scenario->settings, setting->offset));
    }
    names[rules->setting_count] = other;
    if (settings->json)
        node_object(settings, names);
}

static void read_settings(Scenario *scenario, const Node *root)
{
    const RuleSystem *rules = scenario->rules;
    Node settings = node_field(root, "settings");
    scenario->settings = arena_alloc(scenario->arena, rules->settings_size);
    for (const Setting *setting = rules->settings; setting < rules->settings + rules->setting_count;
         setting++)
        memcpy(G_STRUCT_MEMBER_P(scenario->settings, setting->offset), setting->defaults,
               sizeof(int) * setting->count);
    scenario_read_settings(scenario, &settings, rules->tabletop_losses ? "battles" : nullptr);
    scenario->tabletop = node_choice(&settings, "battles", scenario_battle_choices, 0);
}

static void read_objective(const Scenario *scenario, const Node *node, Objective *objective)
{
    if (!NODE_OBJECT(node, "towns", "hold", "decisive"))
        return;
    Node towns = node_field(node, "towns");
    g_autoptr(GHashTable) listed = g_hash_table_new(nullptr, nullptr);
    objective->town_count = node_length(&towns, TOWNS_MAX, "towns");
    objective->towns = ARENA_NEW(scenario->arena, TownId, objective->town_count);
    if (objective->town_count == 0)
        node_fault(&towns, nullptr, "an objective needs at least one town.");
    for (int i = 0; i < objective->town_count; i++) {
        Node item = node_item(&towns, i);
        TownId town = objective->towns[i] = scenario_read_town(&scenario->map, &item, nullptr);
        if (town != NONE && !g_hash_table_add(listed, &scenario->map.towns[town]))
            node_fault(&item, nullptr, "this town is listed twice.");
    }
    objective->hold =
        node_number(node, "hold", 1, MAX(objective->town_count, 1), objective->town_count);
    objective->decisive = node_switch(node, "decisive", false);
}

static void read_side(Scenario *scenario, const Node *node, Side *side)
{
    static const char *const common[] = {"id", "name", "briefing", "objectives"};
    const RuleSystem *rules = scenario->rules;
    *side = (Side){.main_depot = NONE, .first_seat = NONE};
    if (!node_object(node, scenario_field_names(node->arena, common, G_N_ELEMENTS(common),
                                                rules->side_fields, rules->side_field_count)))
        return;
    side->id = scenario_read_id(node, scenario->sides_by_key, side);
    side->name = node_name(node, "name", side->id);
    scenario_read_traits(&scenario->map, node, rules->side_fields, rules->side_field_count,
                         side->traits);

    Node objectives = node_field(node, "objectives");
    side->objective_count = node_length(&objectives, OBJECTIVES_MAX, "objectives");
    side->objectives = ARENA_NEW(scenario->arena, Objective, side->objective_count);
    for (int i = 0; i < side->objective_count; i++) {
        Node item = node_item(&objectives, i);
        read_objective(scenario, &item, &side->objectives[i]);
    }
}

static void read_seat(Scenario *scenario, const Node *node, SeatId id)
{
    static const char *const common[] = {"id", "side", "name"};
    const RuleSystem *rules = scenario->rules;
    Seat *seat = &scenario->seats[id];
    seat->side = NONE;
    if (!node_object(node, scenario_field_names(node->arena, common, G_N_ELEMENTS(common),
                                                rules->seat_fields, rules->seat_field_count)))
        return;
    scenario_read_traits(&scenario->map, node, rules->seat_fields, rules->seat_field_count,
                         seat->traits);
    seat->id = scenario_read_id(node, scenario->seats_by_key, seat);
    seat->name = node_name(node, "name", seat->id);
    node_require(node, "side");
    seat->side = scenario_read_side(scenario, node, "side");
    if (seat->side != NONE && scenario->sides[seat->side].first_seat == NONE)
        scenario->sides[seat->side].first_seat = id;
}

static void read_players(Scenario *scenario, const Node *root)
{
    Node sides = node_field(root, "sides");
    scenario->side_count = node_length(&sides, SEATS_MAX, "sides");
    scenario->sides = ARENA_NEW(scenario->arena, Side, scenario->side_count);
    scenario->sides_by_key = arena_table(scenario->arena);
    for (SideId side = 0; side < scenario->side_count; side++) {
        Node item = node_item(&sides, side);
        read_side(scenario, &item, &scenario->sides[side]);
    }
    if (json_array_size(sides.json) == 0)
        node_fault(&sides, nullptr, "a scenario needs at least one side.");

    Node seats = node_field(root, "seats");
    node_require(root, "seats");
    scenario->seat_count = node_length(&seats, SEATS_MAX, "seats");
    scenario->seats = ARENA_NEW(scenario->arena, Seat, scenario->seat_count);
    scenario->seats_by_key = arena_table(scenario->arena);
    for (SeatId seat = 0; seat < scenario->seat_count; seat++) {
        Node item = node_item(&seats, seat);
        read_seat(scenario, &item, seat);
    }
    for (SideId side = 0; side < scenario->side_count; side++) {
        Node item = node_item(&sides, side);
        if (scenario->sides[side].first_seat == NONE)
            node_fault(&item, nullptr,
                       "this side has no seat in \"seats\". Add one for its player.");
    }
}

/* False if too much is wrong for the forces to be read. */
static bool read_public_part(Scenario *scenario, const Node *root)
{
    if (!NODE_OBJECT(root, "format", "title", "description", "rules", "days", "settings", "map",
                     "sides", "seats", "units", "$schema"))
        return false;
    node_text(root, "$schema", ABOUT_LETTERS_MAX, nullptr);
    if (node_number(root, "format", 1, G_MAXINT, SCENARIO_FORMAT) > SCENARIO_FORMAT) {
        node_fault(root, "format", "this is newer than format %d, which this version reads.",
                   SCENARIO_FORMAT);
        return false;
    }
    scenario->title = node_name(root, "title", "Untitled campaign");
    scenario->days = node_number(root, "days", 1, DAYS_MAX, DEFAULT_DAYS);
    const char *description = node_text(root, "description", ABOUT_LETTERS_MAX, nullptr);
    scenario->description = description ? words_tidy(scenario->arena, description) : nullptr;
    scenario->rules = read_rules(root);
    Node map = node_field(root, "map");
    if (!node_require(root, "map") || !scenario->rules ||
        !scenario_read_map(&scenario->map, scenario->rules, &map))
        return false;
    read_settings(scenario, root);
    read_players(scenario, root);
    return true;
}

/* Whether the rules can judge the opening world, though it may have faults. */
static bool is_whole(const Scenario *scenario)
{
    for (TownId town = 0; town < scenario->map.town_count; town++)
        if (map_ground(&scenario->map, scenario->map.towns[town].square)->town != town)
            return false;
    for (SideId side = 0; side < scenario->side_count; side++)
        if (!scenario->sides[side].id || scenario->sides[side].first_seat == NONE)
            return false;
    for (SeatId seat = 0; seat < scenario->seat_count; seat++)
        if (!scenario->seats[seat].id || scenario->seats[seat].side == NONE)
            return false;
    return scenario->side_count > 0;
}

World *scenario_read(json_t *document, GPtrArray *faults)
{
    g_autoptr(Arena) arena = arena_new();
    Scenario *scenario = ARENA_NEW(arena, Scenario, 1);
    scenario->arena = arena;
    Node root = node_root(arena, document, faults);
    if (!read_public_part(scenario, &root))
        return nullptr;

    g_autoptr(World) world = world_new(scenario);
    root.arena = world->arena;
    scenario_read_forces(world, scenario, &root);
    if (is_whole(scenario))
        scenario->rules->set_up(world, &root);
    if (faults->len > 0)
        return nullptr;
    world_open_books(world);
    sighting_at_start(world);
    return g_steal_pointer(&world);
}
