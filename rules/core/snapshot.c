#include "rules/core/snapshot.h"

#include "rules/core/codec.h"

typedef struct {
    Codec *codec;
    const Scenario *scenario;
    Arena *arena; /* nullptr when writing */
} Coder;

typedef void (*ItemCoder)(const Coder *coder, void *item);

static void code_list(const Coder *coder, GPtrArray *list, size_t item_size, ItemCoder code_item)
{
    int count = codec_count(coder->codec, (int)list->len);
    for (int i = 0; i < count; i++) {
        if (coder->arena)
            g_ptr_array_add(list, arena_alloc(coder->arena, item_size));
        code_item(coder, list->pdata[i]);
    }
}

static void code_side(const Coder *coder, SideId *side, int min)
{
    codec_index(coder->codec, side, min, coder->scenario->side_count);
}

static void code_kind(const Coder *coder, int *kind)
{
    codec_index(coder->codec, kind, 0, coder->scenario->rules->kind_count);
}

/* A position may come from another server's archive, so whatever indexes the map is checked. */
static void code_squares(const Coder *coder, Square *squares, int count)
{
    codec_ints(coder->codec, squares, count);
    for (int i = 0; coder->arena && i < count; i++)
        if (!map_holds(&coder->scenario->map, squares[i]))
            codec_refuse(coder->codec);
}

/* Most things have no name but their id. */
static void code_names(const Coder *coder, const char **id, const char **name)
{
    const char *own = g_strcmp0(*name, *id) == 0 ? nullptr : *name;
    codec_text(coder->codec, id);
    codec_text(coder->codec, &own);
    if (coder->arena)
        *name = own ? own : *id;
}

static void code_order(const Coder *coder, Order *order)
{
    Codec *codec = coder->codec;
    codec_index(codec, &order->verb, 0, coder->scenario->rules->verb_count);
    codec_int(codec, &order->number);
    codec_index(codec, &order->town, NONE, coder->scenario->map.town_count);
    codec_bool(codec, &order->flag);
    codec_bool(codec, &order->same_day);
    codec_index(codec, &order->place_count, 0, ORDER_PLACES_MAX + 1);
    if (coder->arena)
        order->places = ARENA_NEW(coder->arena, Square, order->place_count);
    code_squares(coder, (Square *)order->places, order->place_count);
}

static void code_plan(const Coder *coder, Plan *plan)
{
    int count = codec_count(coder->codec, plan->count);
    if (coder->arena)
        *plan = (Plan){.orders = ARENA_NEW(coder->arena, Order, count), .count = count};
    for (int i = 0; i < count; i++)
        code_order(coder, &plan->orders[i]);
}

static void code_unit(const Coder *coder, void *item)
{
    Codec *codec = coder->codec;
    Unit *unit = item;
    codec_int(codec, &unit->serial);
    code_names(coder, &unit->id, &unit->name);
    codec_text(codec, &unit->commander);
    code_kind(coder, &unit->kind);
    codec_index(codec, &unit->seat, 0, coder->scenario->seat_count);
    code_squares(coder, &unit->square, 1);
    codec_ints(codec, unit->stores, coder->scenario->rules->store_count);
    code_plan(coder, &unit->plan);
    code_plan(coder, &unit->given);
    codec_bytes(codec, &unit->route.path.steps, &unit->route.path.length);
    codec_int(codec, &unit->route.legs);
    coder->scenario->rules->code_unit(codec, unit);
}

static void code_depot(const Coder *coder, void *item)
{
    Depot *depot = item;
    codec_index(coder->codec, &depot->town, 0, coder->scenario->map.town_count);
    codec_int(coder->codec, &depot->stock);
    codec_int(coder->codec, &depot->founded);
    codec_bool(coder->codec, &depot->manned);
    codec_index(coder->codec, &depot->seat, 0, coder->scenario->seat_count);
    code_plan(coder, &depot->plan);
}

static void code_contact(const Coder *coder, void *item)
{
    Contact *contact = item;
    codec_int(coder->codec, &contact->label);
    code_side(coder, &contact->side, 0);
    code_kind(coder, &contact->kind);
    code_squares(coder, &contact->square, 1);
    codec_int(coder->codec, &contact->day);
    codec_int(coder->codec, &contact->scouted);
    codec_ints(coder->codec, contact->facts, contact->scouted ? CONTACT_FACTS_MAX : 0);
}

static void code_army(const Coder *coder, void *item)
{
    Codec *codec = coder->codec;
    Army *army = item;
    if (coder->arena)
        *army = *army_new(coder->arena, 0);
    code_side(coder, &army->side, 0);
    code_list(coder, army->units, coder->scenario->rules->unit_size, code_unit);
    code_list(coder, army->depots, sizeof(Depot), code_depot);
    code_list(coder, army->contacts, sizeof(Contact), code_contact);
    codec_int(codec, &army->reserve);
    codec_int(codec, &army->score);
    codec_int(codec, &army->serials);
    codec_int(codec, &army->raised);
    codec_int(codec, &army->labels);
    codec_ints(codec, army->losses, LOSS_CAUSES_MAX);
    codec_int64(codec, &army->ledger.opening);
    codec_int64(codec, &army->ledger.gained);
    codec_int64(codec, &army->ledger.eaten);
    codec_int64(codec, &army->ledger.lost);
    codec_bool(codec, &army->conceded);
    codec_text(codec, &army->briefing);
    if (!coder->arena)
        return;
    EACH (Unit, unit, army->units)
        unit->army = army;
    EACH (Depot, depot, army->depots)
        depot->army = army;
}

static void code_party(const Coder *coder, Party *party)
{
    int type = party->type;
    codec_index(coder->codec, &type, PARTY_ABSENT, PARTY_UNIT + 1);
    if (coder->arena)
        party->type = type;
    if (type != PARTY_ABSENT)
        code_side(coder, &party->side, 0);
    if (type != PARTY_UNIT)
        return;
    code_kind(coder, &party->kind);
    codec_int(coder->codec, &party->serial);
    code_names(coder, &party->id, &party->name);
    codec_int(coder->codec, &party->label);
}

static void code_event(const Coder *coder, void *item)
{
    Event *event = item;
    codec_index(coder->codec, &event->kind, 0, coder->scenario->rules->event_count);
    codec_int(coder->codec, &event->day);
    codec_int(coder->codec, &event->phase);
    code_party(coder, &event->who);
    code_party(coder, &event->whom);
    codec_int(coder->codec, &event->square);
    int count = EVENT_VALUES_MAX;
    while (count > 0 && event->values[count - 1] == 0)
        count--;
    codec_index(coder->codec, &count, 0, EVENT_VALUES_MAX + 1);
    codec_ints(coder->codec, event->values, count);
}

static void code_track(const Coder *coder, void *item)
{
    Track *track = item;
    code_side(coder, &track->side, 0);
    codec_int(coder->codec, &track->serial);
    codec_index(coder->codec, &track->days, 0, FORECAST_DAYS + 1);
    codec_ints(coder->codec, track->squares, track->days);
    for (int gauge = 0; gauge < coder->scenario->rules->gauge_count; gauge++)
        codec_ints(coder->codec, track->gauges[gauge], track->days);
    codec_int(coder->codec, &track->trouble_on);
    codec_index(coder->codec, &track->trouble, 0, coder->scenario->rules->event_count);
    codec_index(coder->codec, &track->depot, NONE, coder->scenario->map.town_count);
}

static void code_format(const Coder *coder)
{
    int format = SNAPSHOT_FORMAT;
    codec_index(coder->codec, &format, 1, SNAPSHOT_FORMAT + 1);
}

/* Reading replaces `*scenario` if a ruling has varied it. */
static void code_settings(const Coder *coder, const Scenario **scenario)
{
    bool varied = (*scenario)->varied;
    codec_bool(coder->codec, &varied);
    if (!varied)
        return;
    Scenario *own = coder->arena ? scenario_vary(*scenario, coder->arena) : (Scenario *)*scenario;
    if (coder->arena)
        *scenario = own;
    codec_index(coder->codec, &own->days, 1, DAYS_MAX + 1);
    for (int i = 0; i < own->rules->setting_count; i++) {
        const Setting *setting = &own->rules->settings[i];
        int *values = G_STRUCT_MEMBER_P(own->settings, setting->offset);
        for (int j = 0; j < setting->count; j++)
            codec_index(coder->codec, &values[j], setting->min, setting->max + 1);
    }
}

static void code_common_knowledge(const Coder *coder, int *day, TownState *towns, Outcome *outcome)
{
    codec_int(coder->codec, day);
    for (TownId town = 0; town < coder->scenario->map.town_count; town++) {
        code_side(coder, &towns[town].side, NONE);
        codec_bool(coder->codec, &towns[town].plundered);
    }
    codec_bool(coder->codec, &outcome->over);
    code_side(coder, &outcome->winner, NONE);
    codec_bool(coder->codec, &outcome->decisive);
}

static void code_world(Codec *codec, World *world)
{
    Coder coder = {codec, world->scenario, codec_reading(codec)};
    code_format(&coder);
    code_settings(&coder, &world->scenario);
    code_common_knowledge(&coder, &world->day, world->towns, &world->outcome);
    code_list(&coder, world->armies, sizeof(Army), code_army);
    code_list(&coder, world->events, sizeof(Event), code_event);
    code_list(&coder, world->news, sizeof(Event), code_event);
}

static void code_view(Codec *codec, View *view)
{
    Coder coder = {codec, view->scenario, codec_reading(codec)};
    code_format(&coder);
    if (view->audience == AUDIENCE_PUBLIC) {
        code_settings(&coder, &view->scenario);
        code_common_knowledge(&coder, &view->day, (TownState *)view->towns, &view->outcome);
        code_list(&coder, (GPtrArray *)view->news, sizeof(Event), code_event);
        return;
    }
    g_assert(view->audience != AUDIENCE_GM);
    code_list(&coder, view->armies, sizeof(Army), code_army);
    code_list(&coder, view->events, sizeof(Event), code_event);
    code_list(&coder, view->forecast.tracks, sizeof(Track), code_track);
    code_list(&coder, view->forecast.warnings, sizeof(Event), code_event);
}

GBytes *snapshot_write_world(const World *world)
{
    g_autoptr(Codec) codec = codec_writer();
    code_world(codec, (World *)world);
    return codec_finish_writing(codec);
}

World *snapshot_read_world(const Scenario *scenario, GBytes *bytes)
{
    g_autoptr(World) world = world_new(scenario);
    g_autoptr(Codec) codec = codec_reader(world->arena, bytes);
    code_world(codec, world);
    if (!codec_finish_reading(codec) || world->armies->len != (guint)scenario->side_count)
        return nullptr;
    world_hand_out_events(world);
    return g_steal_pointer(&world);
}

GBytes *snapshot_write_view(const View *view)
{
    g_autoptr(Codec) codec = codec_writer();
    code_view(codec, (View *)view);
    return codec_finish_writing(codec);
}

View *snapshot_read_view(const Scenario *scenario, Audience audience, GBytes *bytes,
                         const View *common)
{
    g_autoptr(View) view = view_blank(common ? common->scenario : scenario, audience);
    if (common) {
        arena_own(view->arena, arena_ref(common->arena), (GDestroyNotify)arena_unref);
        view->day = common->day;
        view->towns = common->towns;
        view->outcome = common->outcome;
        view->news = common->news;
    } else {
        view->towns = ARENA_NEW(view->arena, TownState, scenario->map.town_count);
        view->news = arena_list(view->arena);
    }
    g_autoptr(Codec) codec = codec_reader(view->arena, bytes);
    code_view(codec, view);
    return codec_finish_reading(codec) ? g_steal_pointer(&view) : nullptr;
}
