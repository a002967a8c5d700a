#include "rules/core/order.h"

#include "rules/core/system.h"

#include <string.h>

Plan plan_of(Arena *arena, int verb, Square place)
{
    Order order = {.verb = verb, .town = NONE, .place_count = place != NONE, .places = &place};
    return plan_copy(arena, (Plan){.orders = &order, .count = 1});
}

Plan plan_copy(Arena *arena, Plan plan)
{
    plan.orders = ARENA_COPY(arena, plan.orders, plan.count);
    for (Order *order = plan.orders; order < plan.orders + plan.count; order++)
        order->places = ARENA_COPY(arena, order->places, order->place_count);
    return plan;
}

Plan plan_join(Arena *arena, Plan first, Plan second)
{
    Plan both = {.orders = ARENA_NEW(arena, Order, first.count + second.count)};
    for (int i = 0; i < first.count; i++)
        both.orders[both.count++] = first.orders[i];
    for (int i = 0; i < second.count; i++)
        both.orders[both.count++] = second.orders[i];
    return both;
}

static bool order_equal(const Order *a, const Order *b)
{
    return a->verb == b->verb && a->number == b->number && a->town == b->town &&
           a->flag == b->flag && a->same_day == b->same_day && a->place_count == b->place_count &&
           (a->place_count == 0 ||
            memcmp(a->places, b->places, sizeof(Square) * a->place_count) == 0);
}

bool plan_equal(Plan a, Plan b)
{
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (!order_equal(&a.orders[i], &b.orders[i]))
            return false;
    return true;
}

void plan_drop_first(Plan *plan)
{
    g_assert(plan->count > 0);
    plan->orders++;
    plan->count--;
}

static bool order_gives(const Order *order, ParamType type)
{
    switch (type) {
    case PARAM_PLACES:
    case PARAM_PLACE:
        return order->place_count > 0;
    case PARAM_TOWN:
        return order->town != NONE;
    case PARAM_NUMBER:
    case PARAM_CHOICE:
        return order->number > 0;
    case PARAM_FLAG:
        return order->flag;
    case PARAM_NONE:
        break;
    }
    return false;
}

static void append_places(GString *out, const Map *map, const Order *order)
{
    for (int i = 0; i < order->place_count; i++) {
        TownId town = map_ground(map, order->places[i])->town;
        g_string_append(out, i > 0 ? ", " : " ");
        if (town == NONE)
            g_string_append(out, square_name(order->places[i]).text);
        else
            g_string_append(out, map->towns[town].name);
    }
}

void order_append(GString *out, const Scenario *scenario, const Order *order)
{
    const Verb *verb = &scenario->rules->verbs[order->verb];
    g_string_append(out, verb->name);
    for (const Param *param = verb->params; param < verb->params + VERB_PARAMS_MAX; param++) {
        if (!order_gives(order, param->type))
            continue;
        if (param->keyword)
            g_string_append_printf(out, " %s", param->keyword);
        if (param->type == PARAM_NUMBER)
            g_string_append_printf(out, " %d", order->number);
        else if (param->type == PARAM_CHOICE)
            g_string_append_printf(out, " %s", param->choices[order->number - 1]);
        else if (param->type == PARAM_TOWN)
            g_string_append_printf(out, " %s", scenario->map.towns[order->town].name);
        else if (param->type != PARAM_FLAG)
            append_places(out, &scenario->map, order);
    }
}

int plan_append_line(GString *out, const Scenario *scenario, Plan plan, int first)
{
    for (int i = first; i < plan.count; i++) {
        if (i > first)
            g_string_append(out, " THEN ");
        order_append(out, scenario, &plan.orders[i]);
        if (plan.orders[i].same_day)
            return i + 1;
    }
    return plan.count;
}

void verb_append_usage(GString *out, const Verb *verb)
{
    static const char *const values[] = {
        [PARAM_PLACES] = "place[, place...]",
        [PARAM_PLACE] = "place",
        [PARAM_TOWN] = "town",
        [PARAM_NUMBER] = "n",
        [PARAM_FLAG] = "",
        [PARAM_CHOICE] = "",
    };
    g_string_append(out, verb->name);
    for (int i = 0; i < VERB_PARAMS_MAX && verb->params[i].type != PARAM_NONE; i++) {
        const Param *param = &verb->params[i];
        bool both = param->keyword && param->type != PARAM_FLAG;
        g_autofree char *choices =
            param->choices ? g_strjoinv("|", (char **)param->choices) : nullptr;
        g_string_append_printf(out, " %s%s%s%s%s", param->optional ? "[" : "",
                               param->keyword ? param->keyword : "", both ? " " : "",
                               choices ? choices : values[param->type], param->optional ? "]" : "");
    }
}
