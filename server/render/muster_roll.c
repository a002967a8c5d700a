#include "server/render/muster_roll.h"

#include "rules/core/words.h"
#include "server/render/prose.h"

enum { ID_WIDTH = 15, NAME_WIDTH = 24, PLACE_WIDTH = 17, MEN_WIDTH = 7, SUPPLY_WIDTH = 6 };

/* Beyond this many, only the towns of the reader's side are listed. */
enum { TOWNS_LISTED_MAX = 60 };

static char *place_of(const json_t *thing)
{
    const char *town = field_text(thing, "town");
    return g_strconcat(field_text(thing, "square"), town ? " " : NULL, town, NULL);
}

static void append_contact(GString *out, const json_t *report, const json_t *contact,
                           const Scenario *scenario)
{
    json_int_t age = field_number(report, "day") - field_number(contact, "day");
    g_autofree char *place = place_of(contact);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s at %s", field_text(contact, "side"),
                    field_kind(contact, scenario)->noun, place);
    if (age > 0)
        g_string_append_printf(text, ", last seen on day %d", (int)field_number(contact, "day"));
    for (const char *const *fact = scenario->rules->contact_facts;
         *fact && field_number(contact, "scouted"); fact++) {
        g_string_append(text, fact == scenario->rules->contact_facts ? "; scouts counted " : ", ");
        words_append_number(text, field_number(contact, *fact));
        g_string_append_printf(text, " %s", *fact);
    }
    g_autoptr(GString) lead = g_string_new(NULL);
    prose_cell(lead, field_text(contact, "label"), ID_WIDTH + 1);
    prose_wrap(out, g_strdelimit(lead->str, "-", ' '), text->str);
}

void muster_roll_append_enemy(GString *out, const json_t *report, const Scenario *scenario)
{
    if (!field_text(report, "seat"))
        return;
    prose_heading(out, "THE ENEMY");
    EACH_ITEM (contact, report, "contacts")
        append_contact(out, report, contact, scenario);
    if (json_array_size(json_object_get(report, "contacts")) == 0)
        prose_wrap(out, "", "No enemy has been seen.");
}

static void append_unit(GString *out, const json_t *unit)
{
    g_autoptr(GString) men = g_string_new(NULL);
    g_autofree char *place = place_of(unit);
    const char *id = field_text(unit, "id");
    if (field_number(unit, "men") > 0)
        words_append_number(men, field_number(unit, "men"));
    /* An id is what orders are addressed to, so it is never cut short. */
    if (g_utf8_strlen(id, -1) > ID_WIDTH) {
        prose_wrap(out, "", id);
        id = "";
    }
    prose_cell(out, id, ID_WIDTH + 1);
    prose_cell(out, field_text(unit, "name"), NAME_WIDTH);
    g_string_append_c(out, ' ');
    prose_cell(out, place, PLACE_WIDTH);
    g_string_append_printf(out, "%*s %*d\n", MEN_WIDTH, men->str, SUPPLY_WIDTH,
                           (int)field_number(unit, "supply"));

    static const char *const remarks[] = {"commander", "makeup", "doing"};
    g_autoptr(GString) remark = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++)
        if (field_text(unit, remarks[i]))
            g_string_append_printf(remark, "%s%s", remark->len ? "; " : "",
                                   field_text(unit, remarks[i]));
    if (remark->len > 0)
        prose_wrap(out, "                  ", remark->str);
}

static void append_losses(GString *out, const json_t *army)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *cause = NULL;
    json_t *men = NULL;
    json_object_foreach (json_object_get(army, "losses"), cause, men) {
        if (json_integer_value(men) == 0)
            continue;
        g_string_append(text, text->len ? ", " : "");
        words_append_number(text, json_integer_value(men));
        g_string_append_printf(text, " by %s", cause);
    }
    if (text->len == 0)
        return;
    g_string_append_c(out, '\n');
    prose_wrapf(out, "", "Men lost so far (%s): %s.", field_text(army, "side"), text->str);
}

static void append_seat(GString *out, const Seat *seat, const GPtrArray *units)
{
    g_string_append_c(out, '\n');
    prose_wrapf(out, "", "%s (%s)", seat->name, seat->id);
    EACH (const json_t, unit, units)
        append_unit(out, unit);
}

void muster_roll_append_units(GString *out, const json_t *report, const Scenario *scenario)
{
    g_autoptr(Arena) scratch = arena_new();
    GHashTable *by_seat = arena_table(scratch);
    EACH_ITEM (unit, report, "units") {
        const char *seat = field_text(unit, "seat");
        if (!g_hash_table_contains(by_seat, seat))
            g_hash_table_insert(by_seat, (char *)seat, arena_list(scratch));
        g_ptr_array_add(g_hash_table_lookup(by_seat, seat), unit);
    }
    if (g_hash_table_size(by_seat) == 0)
        return;
    prose_heading(out, "ORDER OF BATTLE");
    g_string_append_printf(out, "%-*s %-*s %-*s%*s %*s\n", ID_WIDTH, "Unit", NAME_WIDTH, "Name",
                           PLACE_WIDTH, "At", MEN_WIDTH, "Men", SUPPLY_WIDTH, "Supply");
    /* The reader's own first. */
    for (int own = true; own >= 0; own--)
        for (const Seat *seat = scenario->seats; seat < scenario->seats + scenario->seat_count;
             seat++)
            if (field_is(report, "seat", seat->id) == own &&
                g_hash_table_contains(by_seat, seat->id))
                append_seat(out, seat, g_hash_table_lookup(by_seat, seat->id));
    EACH_ITEM (army, report, "armies")
        append_losses(out, army);
}

static void append_depot(GString *out, const json_t *depot, bool with_side)
{
    g_autofree char *place = place_of(depot);
    g_autoptr(GString) lead = g_string_new(NULL);
    g_autoptr(GString) remark = g_string_new(with_side ? field_text(depot, "side") : NULL);
    prose_cell(lead, place, NAME_WIDTH);
    g_string_append_printf(lead, "%*d  ", SUPPLY_WIDTH, (int)field_number(depot, "stock"));
    if (field_flag(depot, "main"))
        g_string_append_printf(remark, "%smain depot", remark->len ? "; " : "");
    if (!field_flag(depot, "manned"))
        g_string_append_printf(remark, "%sUNMANNED, so it issues nothing", remark->len ? "; " : "");
    EACH_ITEM (line, depot, "orders")
        g_string_append_printf(remark, "%s%s", remark->len ? "; " : "", json_string_value(line));
    prose_wrap(out, lead->str, remark->str);
}

void muster_roll_append_depots(GString *out, const json_t *report)
{
    EACH_ITEM (depot, report, "depots") {
        if (depot_index == 0)
            prose_heading(out, "DEPOTS AND THEIR STOCK");
        append_depot(out, depot, !field_text(report, "seat"));
    }
    EACH_ITEM (army, report, "armies")
        if (json_object_get(army, "reserve"))
            prose_wrapf(out, "", "The %s reserve holds %d.", field_text(army, "side"),
                        (int)field_number(army, "reserve"));
}

static void free_text(void *text)
{
    g_string_free(text, true);
}

void muster_roll_append_towns(GString *out, const json_t *report, const Scenario *scenario)
{
    g_autoptr(GHashTable) by_side = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_text);
    const char *only =
        scenario->map.town_count > TOWNS_LISTED_MAX ? field_text(report, "side") : NULL;
    EACH_ITEM (town, report, "towns") {
        const char *side = field_text(town, "side") ? field_text(town, "side") : "";
        if (only && !g_str_equal(side, only))
            continue;
        GString *list = g_hash_table_lookup(by_side, side);
        if (!list)
            g_hash_table_insert(by_side, (char *)side, list = g_string_new(NULL));
        g_string_append_printf(list, "%s%s %s", list->len ? ", " : "", field_text(town, "town"),
                               field_text(town, "square"));
    }
    g_string_append_c(out, '\n');
    for (SideId side = 0; side <= scenario->side_count; side++) {
        bool neutral = side == scenario->side_count;
        const GString *list = g_hash_table_lookup(by_side, neutral ? "" : scenario->sides[side].id);
        if (list)
            prose_wrapf(out, "", "%s holds %s.", neutral ? "Nobody" : scenario->sides[side].name,
                        list->str);
    }
}
