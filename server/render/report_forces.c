#include "server/render/report_parts.h"

static void set_plan(Item object, const char *key, Plan plan)
{
    json_t *lines = item_add_list(object, key);
    for (int next = 0; next < plan.count;) {
        next = plan_append_line(object.scribe->draft, object.scribe->scenario, plan, next);
        json_array_append_new(lines, scribe_take_draft(object.scribe));
    }
}

static json_t *fact_json(Scribe *scribe, const Fact *fact)
{
    if (fact->text)
        return json_string_nocheck(fact->text);
    return fact->is_switch ? json_boolean(fact->number) : scribe_number(scribe, fact->number);
}

static void add_barred_verbs(Item item, const Unit *unit)
{
    const RuleSystem *rules = item.scribe->scenario->rules;
    json_t *barred = nullptr;
    for (int verb = 0; rules->bars && verb < rules->verb_count; verb++) {
        if (!(rules->verbs[verb].subjects & SUBJECT(unit->kind)) || !rules->bars(unit, verb, false))
            continue;
        barred = barred ? barred : item_add_list(item, "barred");
        json_array_append_new(barred, scribe_word(item.scribe, rules->verbs[verb].name));
    }
}

static void add_unit(Scribe *scribe, json_t *units, Arena *scratch, const Unit *unit)
{
    const Scenario *scenario = scribe->scenario;
    const RuleSystem *rules = scenario->rules;
    Item item = scribe_add_item(scribe, units);
    item_word(item, "id", unit->id);
    item_word(item, "name", unit->name);
    if (unit->commander)
        item_word(item, "commander", unit->commander);
    item_word(item, "kind", scenario->rules->kinds[unit->kind].name);
    item_side(item, "side", unit->army->side);
    item_word(item, "seat", scenario->seats[unit->seat].id);
    item_place(item, unit->square);
    item_number(item, "supply", unit_stores(unit));
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        item_number(item, rules->gauges[gauge].name, rules->gauge(scenario, unit, gauge));
    item_number(item, rules->wording.strength, rules->strength(scenario, unit));
    item_number(item, "sight", scenario->rules->sight(scenario, unit));
    Fact facts[FACTS_MAX];
    for (int i = 0, count = scenario->rules->describe(scratch, scenario, unit, facts); i < count;
         i++)
        item_set(item, facts[i].name, fact_json(scribe, &facts[i]));
    add_barred_verbs(item, unit);
    set_plan(item, "ordered", unit->given);
    set_plan(item, "orders", unit->plan);
}

static void add_contact(Scribe *scribe, json_t *contacts, const Contact *contact)
{
    const Scenario *scenario = scribe->scenario;
    Item item = scribe_add_item(scribe, contacts);
    item_set(item, "label", scribe_contact(scribe, contact->label));
    item_word(item, "kind", scenario->rules->kinds[contact->kind].name);
    item_side(item, "side", contact->side);
    item_place(item, contact->square);
    item_number(item, "day", contact->day);
    if (!contact->scouted)
        return;
    item_number(item, "scouted", contact->scouted);
    for (int i = 0; scenario->rules->contact_facts[i]; i++)
        item_number(item, scenario->rules->contact_facts[i], contact->facts[i]);
}

static void add_depot(Scribe *scribe, json_t *depots, const Depot *depot)
{
    Item item = scribe_add_item(scribe, depots);
    item_place(item, scribe->scenario->map.towns[depot->town].square);
    item_side(item, "side", depot->army->side);
    item_number(item, "stock", depot->stock);
    item_set(item, "manned", json_boolean(depot->manned));
    item_set(item, "main",
             json_boolean(scribe->scenario->sides[depot->army->side].main_depot == depot->town));
    set_plan(item, "orders", depot->plan);
}

static void add_accounts(Item report, json_t *armies, const Army *army)
{
    const Scenario *scenario = report.scribe->scenario;
    const Ledger *ledger = &army->ledger;
    Item item = scribe_add_item(report.scribe, armies);
    item_side(item, "side", army->side);
    item_set(item, "supplies",
             json_pack("{sI sI sI sI sI}", "opening", ledger->opening, "gained", ledger->gained,
                       "eaten", ledger->eaten, "lost", ledger->lost, "closing",
                       army_supplies(army)));
    Item losses = {report.scribe, json_object()};
    for (int cause = 0; scenario->rules->loss_causes[cause]; cause++)
        item_number(losses, scenario->rules->loss_causes[cause], army->losses[cause]);
    item_set(item, "losses", losses.json);
    if (army->briefing)
        item_word(item, "briefing", army->briefing);
    if (scenario->rules->wording.score)
        item_number(item, "score", army->score);
    if (!side_keeps_reserve(scenario, army->side))
        return;
    item_number(item, "reserve", army->reserve);
    if (!json_object_get(report.json, "reserve"))
        item_number(report, "reserve", army->reserve);
}

void report_set_forces(Item report, const View *view)
{
    g_autoptr(Arena) scratch = arena_new();
    json_t *units = item_add_list(report, "units");
    json_t *contacts = item_add_list(report, "contacts");
    json_t *depots = item_add_list(report, "depots");
    json_t *armies = item_add_list(report, "armies");
    EACH (const Army, army, view->armies) {
        EACH (const Unit, unit, army->units)
            add_unit(report.scribe, units, scratch, unit);
        EACH (const Depot, depot, army->depots)
            add_depot(report.scribe, depots, depot);
        add_accounts(report, armies, army);
        if (view->audience == AUDIENCE_GM)
            continue;
        EACH (const Contact, contact, army->contacts)
            add_contact(report.scribe, contacts, contact);
    }
}
