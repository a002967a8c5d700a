#include "tests/support/fuzz_targets.h"

#include "rules/core/forecast.h"
#include "rules/core/resolve.h"
#include "rules/core/snapshot.h"
#include "rules/core/standing.h"
#include "rules/core/table.h"
#include "server/auth/armour.h"
#include "server/base/findings.h"
#include "server/base/scenarios.h"
#include "server/base/text.h"
#include "server/mail/reply_text.h"
#include "server/mail/signed_text.h"
#include "server/record/audit.h"
#include "server/render/despatch.h"
#include "server/render/report.h"
#include "tests/support/forgery.h"

/* The opening of a built-in scenario, or nullptr. Each is read once, and kept. */
static const World *built_in(const char *name)
{
    static GHashTable *openings;
    if (!openings) {
        openings = g_hash_table_new(g_str_hash, g_str_equal);
        g_auto(GStrv) names = scenarios_list();
        for (char **each = names; *each; each++) {
            g_autoptr(json_t) document = scenarios_built_in(*each, nullptr);
            g_hash_table_insert(openings, g_strdup(*each), scenarios_read(document, nullptr));
        }
    }
    return g_hash_table_lookup(openings, name);
}

/* Whatever was accepted must give a day that balances, can be stored, and can be reported. */
static void play_day(const Table *table, SeatId reader, Pathfinder *paths)
{
    g_autoptr(GError) error = nullptr;
    const Scenario *scenario = table->world->scenario;
    Dice dice = dice_seeded(&(Seed){});
    g_autoptr(World) evening = resolve_day(table->world, table->orders, &dice, paths, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) stored = snapshot_write_world(evening);
    g_autoptr(World) restored = snapshot_read_world(scenario, stored);
    g_assert(restored);
    g_autoptr(GPtrArray) views = resolve_views(restored, paths);
    g_autoptr(json_t) report =
        report_json(views->pdata[resolve_view_index(scenario->seats[reader].side)], reader, "fuzz");
    g_autofree char *text = despatch_report(report, scenario);
    g_assert(g_utf8_validate(text, -1, nullptr));
}

/* The sheet's CAMPAIGN names a built-in scenario. A good one has no line errors. */
static bool take_sheet(GBytes *input)
{
    g_autofree char *text = text_decode(input, "The sheet", nullptr);
    g_autoptr(Arena) arena = arena_new();
    const Sheet *sheet = text ? sheet_read(arena, text, nullptr) : nullptr;
    const World *world = sheet ? built_in(sheet->campaign) : nullptr;
    SeatId seat = world ? scenario_find_seat(world->scenario, sheet->seat) : NONE;
    if (seat == NONE)
        return false;
    g_autoptr(Table) table = table_new(world);
    g_autoptr(Pathfinder) paths = pathfinder_new(&world->scenario->map);
    const Orders *orders = table_add_sheet(table, seat, text, nullptr);
    const View *view = roster_view(table->rosters[world->scenario->seats[seat].side]);
    Forecast forecast = forecast_make(arena, view, orders, paths);
    g_autoptr(json_t) answer = json_pack("{so}", "errors", report_line_errors(orders));
    g_assert(json_array_size(json_object_get(answer, "errors")) == orders->errors->len);
    report_add_forecast(answer, view, &forecast, seat);
    g_autoptr(GString) standing = g_string_new(nullptr);
    standing_append_lines(standing, view, seat, orders, nullptr);
    play_day(table, seat, paths);
    return orders->errors->len == 0;
}

/* A public key, or a signed sheet with or without its armour. */
static bool take_signature(GBytes *input)
{
    g_autofree char *line = text_decode(input, "The key", nullptr);
    g_autofree char *comment = nullptr;
    PublicKey key;
    if (line && public_key_parse(line, &key, &comment, nullptr))
        return true;
    g_autoptr(GBytes) unwrapped =
        armour_unwrap(g_bytes_get_data(input, nullptr), g_bytes_get_size(input));
    g_auto(Signed) document = {};
    return sshsig_verify(unwrapped ? unwrapped : input, NAMESPACE_ORDERS, &document, nullptr);
}

static bool take_scenario(GBytes *input)
{
    g_autoptr(json_t) document = text_parse_json(input, "The scenario", nullptr);
    if (!document)
        return false;
    g_auto(Findings) findings = findings_make(document, nullptr);
    if (!findings.opening)
        return false;
    g_autoptr(Table) table = table_new(findings.opening);
    g_autoptr(Pathfinder) paths = pathfinder_new(&findings.opening->scenario->map);
    Dice whim = dice_average();
    for (SeatId seat = 0; seat < findings.opening->scenario->seat_count; seat++) {
        g_autofree char *sheet = table_caretaker_sheet(table, seat, "fuzz", &whim, paths);
        const Orders *orders = table_add_sheet(table, seat, sheet, nullptr);
        g_assert(orders);
    }
    play_day(table, 0, paths);
    return findings.faults->len == 0;
}

/* Signed again first, or no changed byte would get past the first signature. */
static bool take_archive(GBytes *input)
{
    g_autoptr(json_t) archive = text_parse_json(input, "The archive", nullptr);
    if (!archive)
        return false;
    forgery_sign_again(archive, 0);
    g_autoptr(Audit) audit = audit_archive(archive, nullptr);
    return audit;
}

/* As from the first seat of the Jaén campaign. A good one holds a good sheet. */
static bool take_mail(GBytes *input)
{
    g_autoptr(Letter) letter = letter_read(input, nullptr, 0);
    if (!letter || !letter->from || letter->automatic)
        return false;
    Arena *arena = letter->arena;
    ReplyText text = reply_text_split(arena, letter_text(letter));
    g_autoptr(GBytes) signed_sheet = signed_text_find(letter, reply_text_join(arena, text.fresh));
    if (signed_sheet)
        return take_signature(signed_sheet);
    const World *world = built_in("jaen");
    const RuleSystem *rules = world->scenario->rules;
    reply_text_command(&text, letter->subject);
    reply_text_edited_quote(arena, &text, rules, (const char *[]){nullptr});
    ReplySheet found = reply_text_sheet(arena, &text, rules);
    g_assert(g_utf8_validate(found.sheet, -1, nullptr));
    Sheet implied = {"jaen", world->scenario->seats[0].id, .day = 1, .revision = 1};
    g_autoptr(GString) whole = g_string_new(nullptr);
    sheet_append_header(whole, &implied);
    g_string_append(whole, found.sheet);
    g_autoptr(Table) table = table_new(world);
    const Orders *orders = table_add_sheet(table, 0, whole->str, nullptr);
    return orders && orders->directives->len > 0 && orders->errors->len == 0;
}

const FuzzTarget fuzz_targets[FUZZ_TARGETS] = {
    {"sheet", take_sheet},     {"signature", take_signature}, {"scenario", take_scenario},
    {"archive", take_archive}, {"mail", take_mail},
};
