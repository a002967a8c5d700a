#include "tests/support/random_world.h"

#include "rules/core/system.h"
#include "tests/support/random_refit.h"

enum { HEIGHT = 9, SPACING = 3, SEATS_A_SIDE = 2, UNITS_A_SIDE = 9, FIRST_BATCHES = 4 };

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static const char *const doctrines[] = {"detached", "reserve", "convoy", "local"};

typedef struct {
    GRand *random;
    int width, side_count;
    json_t *towns, *units;
    GHashTable *occupied;
} Builder;

static json_t *square_json(int x, int y)
{
    return json_string(square_name(square_at(x, y)).text);
}

/* Roads run along rows 2, 5 and 8 and every third column, and towns stand where they cross. */
static json_t *random_map(Builder *builder)
{
    json_t *terrain = json_array();
    json_t *roads = json_array();
    for (int y = 0; y < HEIGHT; y++) {
        g_autofree char *row = g_malloc0(builder->width + 1);
        for (int x = 0; x < builder->width; x++)
            row[x] = "......^^~"[g_rand_int_range(builder->random, 0, 9)];
        json_array_append_new(terrain, json_string(row));
        if (y % SPACING == 1)
            json_array_append_new(
                roads, json_pack("[oo]", square_json(0, y), square_json(builder->width - 1, y)));
    }
    for (int x = 1; x < builder->width; x += SPACING)
        json_array_append_new(roads,
                              json_pack("[oo]", square_json(x, 0), square_json(x, HEIGHT - 1)));
    return json_pack("{so so so}", "terrain", terrain, "roads", roads, "towns", builder->towns);
}

static json_t *add_unit(Builder *builder, int side, const char *kind, Square square)
{
    g_hash_table_add(builder->occupied, g_strdup(square_name(square).text));
    json_t *unit = json_pack(
        "{so ss so ss}", "id", json_sprintf("u%zu", json_array_size(builder->units)), "kind", kind,
        "seat", json_sprintf("s%d-%d", side, g_rand_int_range(builder->random, 0, SEATS_A_SIDE)),
        "square", square_name(square).text);
    json_array_append_new(builder->units, unit);
    return unit;
}

static void add_towns(Builder *builder, int side, bool local, int left, int right)
{
    bool has_main = false;
    for (int x = left; x < right; x++) {
        for (int y = 1; y < HEIGHT && x % SPACING == 1; y += SPACING) {
            json_t *town = json_pack("{so so}", "name", json_sprintf("Town %d of %d", y, x),
                                     "square", square_json(x, y));
            json_array_append_new(builder->towns, town);
            g_hash_table_add(builder->occupied, g_strdup(field_text(town, "square")));
            if (has_main && g_rand_int_range(builder->random, 0, 4) == 0)
                continue;
            json_object_set_new(town, "side", json_sprintf("s%d", side));
            if (local && g_rand_boolean(builder->random))
                add_unit(builder, side, "militia", square_at(x, y));
            else if (!local && (!has_main || g_rand_boolean(builder->random)))
                json_object_set_new(town, "depot",
                                    json_pack("{si sb}", "stock",
                                              g_rand_int_range(builder->random, 0, 9), "main",
                                              !has_main));
            has_main = true;
        }
    }
}

static void add_forces(Builder *builder, int side, bool local, int left, int right)
{
    static const char *const kinds[] = {"corps",   "corps",   "corps",     "corps",
                                        "brigade", "cavalry", "guerrilla", "convoy"};
    for (int i = 0; i < UNITS_A_SIDE; i++) {
        const char *kind = PICK(builder->random, kinds);
        /* Bands start anywhere, and so among the enemy. */
        bool roams = g_str_equal(kind, "guerrilla") && builder->width < 20;
        Square square =
            square_at(roams ? g_rand_int_range(builder->random, 0, builder->width)
                            : g_rand_int_range(builder->random, left, right),
                      1 + SPACING * g_rand_int_range(builder->random, 0, HEIGHT / SPACING));
        if (g_hash_table_contains(builder->occupied, square_name(square).text) ||
            (local && g_str_equal(kind, "convoy")))
            continue;
        json_t *unit = add_unit(builder, side, kind, square);
        if (g_str_equal(kind, "convoy"))
            json_object_set_new(unit, "supply",
                                json_integer(g_rand_int_range(builder->random, 1, 4)));
        if (g_str_equal(kind, "corps"))
            json_object_update_new(
                unit, json_pack("{si si}", "supply", g_rand_int_range(builder->random, 0, 4),
                                "infantry", g_rand_int_range(builder->random, 1, 5)));
    }
}

static void add_seats(json_t *seats, int side)
{
    for (int seat = 0; seat < SEATS_A_SIDE; seat++)
        json_array_append_new(seats, json_pack("{so so}", "id", json_sprintf("s%d-%d", side, seat),
                                               "side", json_sprintf("s%d", side)));
}

json_t *random_scenario(GRand *random, int width, int sides)
{
    g_autoptr(GHashTable) occupied =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    Builder builder = {random, width, sides, json_array(), json_array(), occupied};
    json_t *side_list = json_array();
    json_t *seats = json_array();
    bool local[8];
    for (int side = 0; side < sides; side++) {
        const char *doctrine = PICK(random, doctrines);
        local[side] = g_str_equal(doctrine, "local");
        json_array_append_new(
            side_list, json_pack("{so ss}", "id", json_sprintf("s%d", side), "supply", doctrine));
        add_seats(seats, side);
        add_towns(&builder, side, local[side], side * width / sides, (side + 1) * width / sides);
    }
    for (int side = 0; side < sides; side++)
        add_forces(&builder, side, local[side], side * width / sides, (side + 1) * width / sides);
    return json_pack("{ss si s{sb} so so so so}", "rules", "napoleonic", "days", 12, "settings",
                     "main_depot_wins", false, "map", random_map(&builder), "sides", side_list,
                     "seats", seats, "units", builder.units);
}

bool scenario_is_valid(json_t *scenario)
{
    g_autofree char *faults = game_faults(scenario);
    return !*faults;
}

int random_batches(void)
{
    return FIRST_BATCHES - 1 + (int)g_strv_length((char **)rule_systems);
}

const RuleSystem *random_batch_rules(int batch)
{
    return rule_systems[MAX(batch - FIRST_BATCHES + 1, 0)];
}

json_t *random_scenario_for(const RuleSystem *rules, GRand *random, int width, int sides)
{
    json_t *scenario = random_scenario(random, width, sides);
    if (rules != rule_systems[0])
        random_refit(scenario, rules, random);
    return scenario;
}

static Square random_square(GRand *random, const Map *map, Square near, int radius)
{
    int x = square_x(near) + g_rand_int_range(random, -radius, radius + 1);
    int y = square_y(near) + g_rand_int_range(random, -radius, radius + 1);
    return square_at(CLAMP(x, 0, map->width - 1), CLAMP(y, 0, map->height - 1));
}

/* Any verb that the subject takes, with arguments of the types that the verb declares. */
static void append_order(GString *line, GRand *random, const Scenario *scenario, unsigned subject,
                         Square at)
{
    const RuleSystem *rules = scenario->rules;
    const Map *map = &scenario->map;
    Square places[2];
    Order order = {.places = places, .town = NONE};
    do
        order.verb = g_rand_int_range(random, 0, rules->verb_count);
    while (!(rules->verbs[order.verb].subjects & subject));
    for (int i = 0; i < VERB_PARAMS_MAX; i++) {
        const Param *param = &rules->verbs[order.verb].params[i];
        if (param->optional && g_rand_int_range(random, 0, 4) > 0)
            continue;
        if (param->type == PARAM_PLACES || param->type == PARAM_PLACE)
            order.place_count = param->type == PARAM_PLACE ? 1 : g_rand_int_range(random, 1, 3);
        for (int j = 0; j < order.place_count; j++)
            places[j] = random_square(random, map, at, param->type == PARAM_PLACE ? 1 : 6);
        if (param->type == PARAM_TOWN)
            order.town = g_rand_int_range(random, 0, map->town_count);
        if (param->type == PARAM_NUMBER)
            order.number = g_rand_int_range(random, 1, 7);
        if (param->type == PARAM_CHOICE)
            order.number =
                1 + g_rand_int_range(random, 0, (int)g_strv_length((char **)param->choices));
        order.flag |= param->type == PARAM_FLAG;
    }
    order_append(line, scenario, &order);
}

static void add_lines(GPtrArray *lines, GRand *random, const Scenario *scenario, const char *name,
                      unsigned subject, Square at)
{
    if (g_rand_int_range(random, 0, 5) < 2)
        return;
    GString *line = g_string_new(nullptr);
    for (int count = g_rand_int_range(random, 0, 6) ? 1 : 2; count > 0; count--) {
        g_string_append_printf(line, "%s: ", name);
        append_order(line, random, scenario, subject, at);
        while (g_rand_int_range(random, 0, 4) == 0) {
            g_string_append(line, " THEN ");
            append_order(line, random, scenario, subject, at);
        }
        g_string_append_c(line, '\n');
    }
    g_ptr_array_add(lines, g_string_free(line, false));
}

static const Unit *random_unit(GRand *random, const Game *game)
{
    const GPtrArray *armies = game->world->armies;
    for (;;) {
        const Army *army = armies->pdata[g_rand_int_range(random, 0, (int)armies->len)];
        if (army->units->len > 0)
            return army->units->pdata[g_rand_int_range(random, 0, (int)army->units->len)];
    }
}

static const char *aggressive_verb(const RuleSystem *rules, const Unit *unit)
{
    for (const Verb *verb = rules->verbs; verb < rules->verbs + rules->verb_count; verb++)
        if (verb->aggressive && verb->subjects & SUBJECT(unit->kind) &&
            rules->kinds[unit->kind].commanded)
            return verb->name;
    return nullptr;
}

GPtrArray *random_orders(GRand *random, const Game *game, SeatId seat)
{
    const Scenario *scenario = game->scenario;
    const Army *army = game->world->armies->pdata[scenario->seats[seat].side];
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    EACH (const Unit, unit, army->units)
        if (unit->seat == seat) {
            const Unit *quarry = random_unit(random, game);
            const char *attack = aggressive_verb(scenario->rules, unit);
            /* Units are often sent straight at someone, so that armies meet. */
            if (attack && unit_is_enemy(unit, quarry) &&
                square_steps(unit->square, quarry->square) < 10)
                g_ptr_array_add(lines, g_strdup_printf("%s: %s %s\n", unit->id, attack,
                                                       square_name(quarry->square).text));
            else
                add_lines(lines, random, scenario, unit->id, SUBJECT(unit->kind), unit->square);
        }
    EACH (const Depot, depot, army->depots)
        add_lines(lines, random, scenario, scenario->map.towns[depot->town].name, SUBJECT_TOWN,
                  scenario->map.towns[depot->town].square);
    return lines;
}
