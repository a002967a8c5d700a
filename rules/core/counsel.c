#include "rules/core/counsel.h"

static void add_aim(const Counsel *counsel, TownId id)
{
    Town *town = &counsel->map->towns[id];
    if (counsel->view->towns[id].side != counsel->army->side)
        grid_add(counsel->aims, town->square, town);
}

static void list_aims(const Counsel *counsel)
{
    const Side *side = &counsel->scenario->sides[counsel->army->side];
    for (int i = 0; i < side->objective_count; i++)
        for (int j = 0; j < side->objectives[i].town_count; j++)
            add_aim(counsel, side->objectives[i].towns[j]);
    for (TownId town = 0; side->objective_count == 0 && town < counsel->map->town_count; town++)
        add_aim(counsel, town);
}

Counsel counsel_open(Arena *arena, const View *view, const Dice *whim, Pathfinder *paths,
                     GString **lines)
{
    const Army *army = view_army(view, view->audience);
    Counsel counsel = {
        .arena = arena,
        .view = view,
        .scenario = view->scenario,
        .map = &view->scenario->map,
        .army = army,
        .whim = whim,
        .paths = paths,
        .lines = lines,
        .friends = grid_new(arena, army->units->len),
        .enemies = grid_new(arena, army->contacts->len),
        .aims = grid_new(arena, view->scenario->map.town_count),
    };
    EACH (Unit, unit, army->units)
        grid_add(counsel.friends, unit->square, unit);
    EACH (Contact, contact, army->contacts)
        if (contact->day == view->day)
            grid_add(counsel.enemies, contact->square, contact);
    list_aims(&counsel);
    return counsel;
}

void counsel_write(const Counsel *counsel, const Unit *unit, const Order *order)
{
    GString *lines = counsel->lines[unit->seat];
    g_string_append_printf(lines, "%s: ", unit->id);
    order_append(lines, counsel->scenario, order);
    g_string_append_c(lines, '\n');
}

void counsel_order(const Counsel *counsel, const Unit *unit, int verb, Square place)
{
    counsel_write(counsel, unit, plan_of(counsel->arena, verb, place).orders);
}

bool counsel_can_reach(const Counsel *counsel, const Unit *unit, Square place)
{
    return map_holds(counsel->map, place) &&
           map_connects(counsel->map, counsel->scenario->rules->pace(counsel->scenario, unit),
                        unit->square, place);
}

const Contact *counsel_enemy_near(const Counsel *counsel, Square square, int range, unsigned kinds)
{
    const Contact *nearest = nullptr;
    EACH_AROUND (const Contact, contact, counsel->enemies, square, range)
        if (SUBJECT(contact->kind) & kinds &&
            (!nearest ||
             square_steps(contact->square, square) < square_steps(nearest->square, square)))
            nearest = contact;
    return nearest;
}

typedef struct {
    const Counsel *counsel;
    const Unit *unit;
} Traveller;

static bool is_within_reach(const void *town, const void *context)
{
    const Traveller *traveller = context;
    return counsel_can_reach(traveller->counsel, traveller->unit, ((const Town *)town)->square);
}

Square counsel_nearest_aim(const Counsel *counsel, const Unit *unit)
{
    const Town *town =
        grid_nearest(counsel->aims, unit->square, is_within_reach, &(Traveller){counsel, unit});
    return town ? town->square : NONE;
}

Square counsel_way_point(const Counsel *counsel, const Unit *unit, Square goal, int steps)
{
    PathQuery query = {unit->square, goal,
                       .pace = counsel->scenario->rules->pace(counsel->scenario, unit)};
    Path path = {};
    path_find(counsel->paths, &query, counsel->arena, &path);
    Square square = unit->square;
    for (int step = 0; step < MIN(steps, path.length); step++)
        square = square_step(square, path.steps[step]);
    return square;
}
