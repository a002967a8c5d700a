#include "server/campaign/making.h"

#include "rules/core/courier.h"
#include "rules/core/scenario_read.h"
#include "rules/core/tabletop.h"
#include "server/campaign/intake.h"
#include "server/campaign/journal.h"
#include "server/campaign/letters.h"
#include "server/campaign/morning.h"
#include "server/render/fields.h"
#include "server/store/entries.h"

void making_clear(Making *making)
{
    form_clear(&making->form);
    json_decref(making->entry);
    json_decref(making->answer);
}

Making making_start(Visit *visit, json_t *request, json_t *author)
{
    return (Making){visit, form_open(request),
                    journal_entry(visit, ENTRY_RULING,
                                  json_pack("{so ss}", "by", author, "heading", "A ruling")),
                    .answer = json_object()};
}

static json_t *readers_of(const Visit *visit, const Ruled *ruled)
{
    if (ruled->is_public)
        return json_pack("[s]", READER_PUBLIC);
    json_t *readers = json_pack("[s s*]", READER_POSTERITY, visit->fogged ? READER_SEATS : nullptr);
    for (int i = 0; i < 2; i++)
        if (ruled->sides[i] != NONE && (i == 0 || ruled->sides[1] != ruled->sides[0]))
            json_array_append_new(readers, entry_reader_side(visit->scenario, ruled->sides[i]));
    return readers;
}

/* Why a unit cannot stand somewhere would tell a fogged GM what is there. Trying is announced. */
static bool refuse_in_fog(Visit *visit, GError **error)
{
    return journal_announce(visit, "tried a ruling on a unit or a town, which was refused",
                            error) &&
           db_commit(visit->db, error) &&
           FAIL(error, PROBLEM_INVALID,
                "This ruling cannot be made. The cause might show you what is hidden, so it is not "
                "given, and the players are told that you tried.");
}

static bool complete_verdict(const Making *making, GError **error)
{
    if (!campaign_is_closed(making->visit->campaign) || !making->visit->campaign->tabletop)
        return FAIL(error, PROBLEM_CONFLICT,
                    "No day is being held for a battle. To fight one again after a rollback, "
                    "withdraw the ruling that gave its result.");
    g_autoptr(Run) run = run_day(making->visit, RUN_TO_LOOK, error);
    if (run)
        tabletop_complete_verdict(run->evening, &making->form.root);
    return run && form_check(&making->form, error);
}

bool making_change_world(Making *making, GError **error)
{
    Visit *visit = making->visit;
    const Node *root = &making->form.root;
    if (node_has(root, "battle") && !complete_verdict(making, error))
        return false;
    g_autoptr(World) morning = morning_load_for_ruling(visit, error);
    if (!morning)
        return false;
    Ruled ruled = ruling_apply(morning, root);
    bool probes = node_has(root, "unit") || node_has(root, "add") || node_has(root, "remove") ||
                  node_has(root, "town");
    if (root->faults->len > 0)
        return visit->fogged && probes ? refuse_in_fog(visit, error)
                                       : form_check(&making->form, error);

    json_t *changes = json_copy(root->json);
    json_object_del(changes, "reason");
    making->ends_campaign = morning->outcome.over;
    json_object_update_new(making->entry,
                           json_pack("{ss ss so so sb}", "what", ruled.kind, "text", ruled.text,
                                     "to", readers_of(visit, &ruled), "changes", changes,
                                     "fleeting", ruled.closes_day));
    return true;
}

/* A seat comes before a side of the same id, so that a note never goes further than was meant. */
static json_t *read_addressee(const Scenario *scenario, const Node *root, const char **name)
{
    const char *to = node_require(root, "to") ? node_name(root, "to", "") : "";
    SeatId seat = scenario_find_seat(scenario, to);
    SideId side =
        scenario_find_side(scenario, g_str_has_prefix(to, "side:") ? to + strlen("side:") : to);
    *name = "all";
    if (seat != NONE) {
        *name = scenario->seats[seat].name;
        return entry_reader_seat(scenario, seat);
    }
    if (side != NONE) {
        *name = scenario->sides[side].name;
        return entry_reader_side(scenario, side);
    }
    if (*to && g_ascii_strcasecmp(to, "all") != 0)
        node_fault(root, "to", "\"%s\" is not a seat, a side or \"all\".", to);
    return json_string(READER_SEATS);
}

bool making_send_note(Making *making, GError **error)
{
    const Node *root = &making->form.root;
    NODE_OBJECT(root, "reason", "note", "to");
    const char *text = letters_read_text(root, "note", LETTER_CHARACTERS_MAX);
    const char *name = nullptr;
    g_autoptr(json_t) reader = read_addressee(making->visit->scenario, root, &name);
    if (!form_check(&making->form, error))
        return false;
    json_object_update_new(making->entry, json_pack("{ss so ss s[O]}", "what", "note", "heading",
                                                    json_sprintf("A note from the GM to %s", name),
                                                    "text", text, "to", reader));
    if (!entry_is_to(making->entry, READER_SEATS))
        making->deed = arena_printf(root->arena, "sent a private note to %s", name);
    return true;
}

bool making_enter_orders(Making *making, GError **error)
{
    Visit *visit = making->visit;
    const Node *root = &making->form.root;
    NODE_OBJECT(root, "reason", "orders", "seat");
    node_require(root, "seat");
    SeatId seat = scenario_read_seat(visit->scenario, root, "seat");
    const char *lines = letters_read_text(root, "orders", SHEET_BYTES_MAX);
    g_autoptr(json_t) judged =
        form_check(&making->form, error) ? intake_enter(visit, seat, lines, error) : nullptr;
    if (!judged)
        return false;
    if (!visit->fogged)
        json_object_set(making->answer, "warnings", json_object_get(judged, "warnings"));
    making->deed =
        arena_printf(root->arena, "entered orders for %s", visit->scenario->seats[seat].name);
    json_object_update_new(
        making->entry, json_pack("{ss so s[os]}", "what", "orders", "text",
                                 json_sprintf("The GM has entered these orders for %s. Any later "
                                              "sheet from the seat takes their place.\n%s",
                                              visit->scenario->seats[seat].name, lines),
                                 "to", entry_reader_seat(visit->scenario, seat), READER_POSTERITY));
    return true;
}

bool making_is_known_to(const Visit *visit, const json_t *ruling)
{
    g_autoptr(json_t) author = journal_author(visit);
    return !visit->fogged || entry_is_to(ruling, READER_SEATS) ||
           entry_is_to(ruling, READER_PUBLIC) || json_equal(json_object_get(ruling, "by"), author);
}

bool making_withdraw(Making *making, GError **error)
{
    Visit *visit = making->visit;
    NODE_OBJECT(&making->form.root, "reason", "withdraw");
    int number = node_number(&making->form.root, "withdraw", 1, G_MAXINT, 0);
    g_autoptr(json_t) today =
        form_check(&making->form, error)
            ? store_entries_of_today(visit->db, visit->campaign, ENTRY_RULING, error)
            : nullptr;
    const json_t *found = nullptr;
    for (size_t i = 0; i < json_array_size(today); i++)
        if (field_number(json_array_get(today, i), "number") == number)
            found = json_array_get(today, i);
    if (!json_object_get(found, "changes") || !making_is_known_to(visit, found))
        return today && FAIL(error, PROBLEM_CONFLICT,
                             "Only a ruling that changes the world on day %d can be withdrawn, and "
                             "ruling %d is not one.",
                             visit->campaign->day, number);

    json_object_update_new(
        making->entry,
        json_pack("{ss so sO si}", "what", "withdrawal", "text",
                  json_sprintf("This ruling is withdrawn: %s", field_text(found, "text")), "to",
                  json_object_get(found, "to"), "withdraws", number));
    if (!entry_is_to(found, READER_SEATS) && !entry_is_to(found, READER_PUBLIC))
        making->deed = "withdrew a ruling";
    /* A later one may have depended on it. */
    g_autoptr(World) morning = store_supersede_ruling(visit->db, visit->campaign->id, number, error)
                                   ? morning_load_for_ruling(visit, error)
                                   : nullptr;
    return morning;
}
