#include "server/campaign/letters.h"

#include "rules/core/courier.h"
#include "rules/core/scenario_read.h"
#include "rules/core/words.h"
#include "server/base/text.h"
#include "server/campaign/journal.h"
#include "server/campaign/players.h"
#include "server/render/fields.h"
#include "server/store/entries.h"

enum { LETTERS_A_DAY_MAX = 30 };

const char *letters_read_text(const Node *root, const char *key, int limit)
{
    const char *text = node_require(root, key) ? node_text(root, key, limit, nullptr) : nullptr;
    if (!text)
        return nullptr;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) tidy = g_string_new(nullptr);
    for (char **line = lines; *line; line++)
        g_string_append_printf(tidy, "%s\n", words_tidy(root->arena, *line));
    if (!*g_strstrip(tidy->str))
        node_fault(root, key, "this is blank.");
    return arena_text(root->arena, tidy->str);
}

/* The writer's copy. Its only reader is the writer, by which the day's letters are counted. */
static json_t *write_letter(const Visit *visit, SeatId from, SeatId to, const char *text)
{
    const Seat *seats = visit->scenario->seats;
    return journal_entry(
        visit, ENTRY_LETTER,
        json_pack("{ss ss so ss s[o] sb}", "from", seats[from].id, "for", seats[to].id, "heading",
                  json_sprintf("Sent by %s to %s", seats[from].name, seats[to].name), "text", text,
                  "to", entry_reader_seat(visit->scenario, from), "courier",
                  !visit->campaign->instant_letters));
}

static json_t *deliver(const Visit *visit, const json_t *letter, int nights)
{
    const Scenario *scenario = visit->scenario;
    const Seat *from = &scenario->seats[scenario_find_seat(scenario, field_text(letter, "from"))];
    SeatId to = scenario_find_seat(scenario, field_text(letter, "for"));
    /* It does not say when it was written, which would tell how far off its writer is. */
    return journal_entry(
        visit, "delivery",
        json_pack("{si so ss s[o]}", "due", visit->campaign->day + nights, "heading",
                  json_sprintf("A letter from %s (%s) to %s", from->name, from->id,
                               scenario->seats[to].name),
                  "text", field_text(letter, "text"), "to", entry_reader_seat(scenario, to)));
}

json_t *letters_send(Visit *visit, json_t *request, GError **error)
{
    if (!visit_require(visit, ROLE_SEAT, error))
        return nullptr;
    g_auto(Form) form = form_open(request);
    NODE_OBJECT(&form.root, "to", "text");
    node_require(&form.root, "to");
    SeatId to = scenario_read_seat(visit->scenario, &form.root, "to");
    const char *text = letters_read_text(&form.root, "text", LETTER_CHARACTERS_MAX);
    g_autoptr(Player) player =
        form_check(&form, error)
            ? player_lock(visit, visit->scenario->seats[visit->tenure.seat].id, error)
            : nullptr;
    g_autoptr(json_t) writer = entry_reader_seat(visit->scenario, visit->tenure.seat);
    gint64 written = 0;
    if (!player || !visit_require_running(visit, error) ||
        !store_count_letters(visit->db, visit->campaign, json_string_value(writer), &written,
                             error))
        return nullptr;
    if (written >= LETTERS_A_DAY_MAX)
        return FAIL_NULL(error, PROBLEM_TOO_MANY, "The limit is %d letters a seat a day.",
                         LETTERS_A_DAY_MAX);

    g_autoptr(json_t) letter = write_letter(visit, visit->tenure.seat, to, text);
    bool sent = journal_add(visit, json_incref(letter), error) &&
                (field_flag(letter, "courier") ||
                 journal_add_and_mail(visit, deliver(visit, letter, 0), error)) &&
                db_commit(visit->db, error);
    return sent ? entry_message(letter) : nullptr;
}

bool letters_despatch(Visit *visit, const Run *run, GError **error)
{
    const Scenario *scenario = visit->scenario;
    g_autoptr(json_t) posted =
        store_entries_of_today(visit->db, visit->campaign, ENTRY_LETTER, error);
    if (!posted)
        return false;
    size_t from_the_web = json_array_size(posted);
    json_t *entries = json_array();
    EACH (const Orders, orders, run->table->orders) {
        EACH (const SheetLetter, written, orders->letters) {
            json_t *letter = write_letter(visit, orders->seat,
                                          scenario_find_seat(scenario, written->to), written->text);
            json_array_append(posted, letter);
            json_array_append_new(entries, letter);
        }
    }

    g_autoptr(Pathfinder) paths =
        json_array_size(posted) ? pathfinder_new(&scenario->map) : nullptr;
    const Square *quarters =
        paths ? courier_headquarters(run->table->arena, run->evening) : nullptr;
    for (size_t i = 0; paths && i < json_array_size(posted); i++) {
        const json_t *letter = json_array_get(posted, i);
        bool rides = field_flag(letter, "courier");
        int nights =
            rides
                ? courier_nights(paths,
                                 quarters[scenario_find_seat(scenario, field_text(letter, "from"))],
                                 quarters[scenario_find_seat(scenario, field_text(letter, "for"))],
                                 visit->campaign->courier_pace)
                : 0;
        if (rides || i >= from_the_web)
            json_array_append_new(entries, deliver(visit, letter, nights));
    }
    for (size_t i = 0; i < json_array_size(entries); i++)
        json_object_set_new(json_array_get(entries, i), "fleeting", json_true());
    return journal_add_all(visit, entries, error);
}
