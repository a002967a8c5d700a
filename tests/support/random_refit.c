/* Each piece is a guess, which stays only if the scenario reader accepts it. */
#include "tests/support/random_refit.h"

#include "tests/support/random_world.h"

enum { UNITS_A_SIDE = 14, GUESSES_A_SIDE = 60, NUMBER_SPREAD = 4 };

typedef struct {
    json_t *scenario;
    const RuleSystem *rules;
    GRand *random;
    const char *side;
    GPtrArray *towns, *units; /* of that side */
} Refit;

static bool one_in(const Refit *refit, int chances)
{
    return g_rand_int_range(refit->random, 0, chances) == 0;
}

static const json_t *pick(const Refit *refit, const GPtrArray *items)
{
    return items->pdata[g_rand_int_range(refit->random, 0, (int)items->len)];
}

static json_t *random_value(const Refit *refit, const Field *field)
{
    switch (field->type) {
    case FIELD_NUMBER:
        return json_integer(g_rand_int_range(refit->random, field->min,
                                             MIN(field->max, field->min + NUMBER_SPREAD) + 1));
    case FIELD_SWITCH:
        return json_boolean(one_in(refit, 2));
    case FIELD_CHOICE:
        return json_string(field->choices[g_rand_int_range(
            refit->random, 0, (int)g_strv_length((char **)field->choices))]);
    case FIELD_UNIT:
        return refit->units->len ? json_copy(json_object_get(pick(refit, refit->units), "id"))
                                 : nullptr;
    default:
        return json_copy(json_object_get(pick(refit, refit->towns), "name"));
    }
}

static void guess_traits(const Refit *refit, json_t *item, const Field *fields, int count)
{
    for (const Field *field = fields; field < fields + count; field++) {
        if (one_in(refit, 4))
            continue;
        json_object_set_new(item, field->name, random_value(refit, field));
        if (!scenario_is_valid(refit->scenario))
            json_object_del(item, field->name);
    }
}

/* On or beside one of the side's towns or, more often, one of its units. */
static json_t *random_post(const Refit *refit)
{
    bool apart = refit->units->len == 0 || one_in(refit, 4);
    Square square = field_square(pick(refit, apart ? refit->towns : refit->units));
    Square beside = square_step(square, g_rand_int_range(refit->random, 0, DIRECTIONS));
    bool stays = one_in(refit, 3) || beside < 0 || square_x(beside) >= MAP_SIDE_MAX;
    return json_string(square_name(stays ? square : beside).text);
}

static void guess_unit(const Refit *refit)
{
    const RuleSystem *rules = refit->rules;
    json_t *units = json_object_get(refit->scenario, "units");
    int kind = refit->units->len < 2 ? 0 : g_rand_int_range(refit->random, 0, rules->kind_count);
    json_t *unit = json_pack("{so ss so so}", "id", json_sprintf("u%zu", json_array_size(units)),
                             "kind", rules->kinds[kind].name, "seat",
                             json_sprintf("%s-%d", refit->side, one_in(refit, 3)), "square",
                             random_post(refit));
    for (const Field *field = rules->unit_fields;
         field < rules->unit_fields + rules->unit_field_count; field++)
        if (field->kinds & SUBJECT(kind) && one_in(refit, field->type == FIELD_UNIT ? 2 : 3))
            json_object_set_new(unit, field->name, random_value(refit, field));
    json_array_append_new(units, unit);
    if (scenario_is_valid(refit->scenario))
        g_ptr_array_add(refit->units, unit);
    else
        json_array_remove(units, json_array_size(units) - 1);
}

static void refit_side(Refit refit, json_t *side)
{
    const RuleSystem *rules = refit.rules;
    g_autoptr(GPtrArray) towns = refit.towns = g_ptr_array_new();
    g_autoptr(GPtrArray) units = refit.units = g_ptr_array_new();
    refit.side = field_text(side, "id");
    EACH_ITEM (town, json_object_get(refit.scenario, "map"), "towns")
        if (field_is(town, "side", refit.side))
            g_ptr_array_add(towns, town);
    EACH (json_t, town, towns)
        guess_traits(&refit, town, rules->town_fields, rules->town_field_count);
    guess_traits(&refit, side, rules->side_fields, rules->side_field_count);
    EACH_ITEM (seat, refit.scenario, "seats")
        if (field_is(seat, "side", refit.side))
            guess_traits(&refit, seat, rules->seat_fields, rules->seat_field_count);
    for (int guess = 0; guess < GUESSES_A_SIDE && units->len < UNITS_A_SIDE; guess++)
        guess_unit(&refit);
}

void random_refit(json_t *scenario, const RuleSystem *rules, GRand *random)
{
    json_object_update_new(scenario,
                           json_pack("{ss s{} s[]}", "rules", rules->name, "settings", "units"));
    EACH_ITEM (town, json_object_get(scenario, "map"), "towns")
        json_object_del(town, "depot");
    EACH_ITEM (side, scenario, "sides")
        json_object_del(side, "supply");
    EACH_ITEM (side, scenario, "sides")
        refit_side((Refit){scenario, rules, .random = random}, side);
}

void random_settings(json_t *scenario, const RuleSystem *rules, GRand *random)
{
    json_t *settings = json_object_get(scenario, "settings");
    for (const Setting *setting = rules->settings; setting < rules->settings + rules->setting_count;
         setting++) {
        if (setting->type != FIELD_NUMBER || g_rand_int_range(random, 0, 4) > 0)
            continue;
        json_t *values = json_array();
        for (int i = 0; i < setting->count; i++) {
            const int choices[] = {setting->min, MIN(setting->min + 2, setting->max), setting->max};
            json_array_append_new(
                values, json_integer(choices[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]));
        }
        json_object_set(settings, setting->name,
                        setting->count > 1 ? values : json_array_get(values, 0));
        json_decref(values);
        if (!scenario_is_valid(scenario))
            json_object_del(settings, setting->name);
    }
}
