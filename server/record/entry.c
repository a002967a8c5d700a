#include "server/record/entry.h"

#include "rules/core/ruling.h"
#include "server/base/text.h"
#include "server/render/fields.h"

#define SEAT_PREFIX "seat:"
#define SIDE_PREFIX "side:"

json_t *entry_reader_seat(const Scenario *scenario, SeatId seat)
{
    return json_sprintf(SEAT_PREFIX "%s", scenario->seats[seat].id);
}

json_t *entry_reader_side(const Scenario *scenario, SideId side)
{
    return json_sprintf(SIDE_PREFIX "%s", scenario->sides[side].id);
}

bool entry_is_to(const json_t *entry, const char *reader)
{
    EACH_ITEM (item, entry, "to")
        if (g_strcmp0(json_string_value(item), reader) == 0)
            return true;
    return false;
}

json_t *entry_list_seats(const json_t *entry, const Scenario *scenario)
{
    json_t *seats = json_array();
    bool everyone = entry_is_to(entry, READER_PUBLIC) || entry_is_to(entry, READER_SEATS);
    for (SeatId seat = 0; seat < scenario->seat_count; seat++) {
        g_autoptr(json_t) own = entry_reader_seat(scenario, seat);
        g_autoptr(json_t) side = entry_reader_side(scenario, scenario->seats[seat].side);
        if (everyone || entry_is_to(entry, json_string_value(own)) ||
            entry_is_to(entry, json_string_value(side)))
            json_array_append_new(seats, json_integer(seat));
    }
    return seats;
}

json_t *entry_message(const json_t *entry)
{
    const char *text = field_text(entry, "text");
    const char *heading = field_text(entry, "heading");
    const char *reason = field_text(entry, "reason");
    return json_pack(
        "{ss? sI ss so}", "kind", field_text(entry, "kind"), "day",
        MAX(field_number(entry, "day"), field_number(entry, "due")), "heading",
        heading ? heading : "", "text",
        json_sprintf("%s%s%s", text ? text : "", reason ? "\nReason: " : "", reason ? reason : ""));
}

bool entry_outlasts(const json_t *entry, int day, bool later)
{
    json_int_t made = field_number(entry, "day");
    return made == day ? !field_flag(entry, "fleeting") : made < day || !later;
}

World *entry_apply_rulings(const World *evening, const json_t *rulings, size_t first,
                           GError **error)
{
    g_autoptr(World) morning = ruling_open_morning(evening);
    for (size_t i = first; i < json_array_size(rulings); i++) {
        const json_t *ruling = json_array_get(rulings, i);
        g_auto(Form) form = form_open(json_object_get(ruling, "changes"));
        if (form.root.json)
            ruling_apply(morning, &form.root);
        if (!form_check(&form, error)) {
            g_prefix_error(error, "Ruling %d cannot stand: ", (int)field_number(ruling, "number"));
            return nullptr;
        }
    }
    return g_steal_pointer(&morning);
}
