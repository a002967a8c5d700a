/* The part of an audit that checks a day's seed and rolls, and plays it again. */
#include "server/record/audit.h"

#include "rules/core/resolve.h"
#include "rules/core/snapshot.h"
#include "rules/core/table.h"
#include "server/base/text.h"
#include "server/record/entry.h"
#include "server/render/fields.h"

#include <sodium.h>

static bool check_dice(const Audit *audit, AuditedRecord *record, GError **error)
{
    const char *hex = field_text(record->archived, "seed");
    if (!hex ||
        sodium_hex2bin(record->seed.bytes, SEED_BYTES, hex, strlen(hex), nullptr, nullptr,
                       nullptr) != 0 ||
        !g_str_equal(hex, seed_hex(&record->seed).text) ||
        g_strcmp0(seed_commitment(&record->seed).text, audit->commitment) != 0)
        return DIFFERS(error,
                       "the seed is not the one whose hash was published before orders opened.");
    Dice dice = dice_seeded(&record->seed);
    EACH_ITEM (roll, record->archived, "rolls") {
        const char *purpose = field_text(roll, "for") ? field_text(roll, "for") : "";
        int die =
            dice.roll(&dice, purpose, (int)CLAMP(field_number(roll, "faces"), 1, G_MAXUINT8 + 1));
        if (die != json_number_value(json_object_get(roll, "die")))
            return DIFFERS(error, "the roll for \"%s\" is given as %d, but the seed makes it %d.",
                           purpose, (int)field_number(roll, "die"), die);
    }
    return digest_is(digest_json(json_object_get(record->archived, "rolls")),
                     json_object_get(record->statement, "rolls")) ||
           DIFFERS(error, "its list of rolls is not the one that was signed.");
}

static bool read_world(const Audit *audit, AuditedRecord *record, GError **error)
{
    const char *encoded = field_text(record->archived, "world");
    size_t length = encoded ? strlen(encoded) : 0;
    size_t size = 0;
    uint8_t *bytes = g_malloc(length + 1);
    bool decoded = encoded && sodium_base642bin(bytes, length, encoded, length, nullptr, &size,
                                                nullptr, sodium_base64_VARIANT_ORIGINAL) == 0;
    record->world =
        arena_own(audit->arena, g_bytes_new_take(bytes, size), (GDestroyNotify)g_bytes_unref);
    return (decoded &&
            digest_is(digest_bytes(record->world), json_object_get(record->statement, "world"))) ||
           DIFFERS(error, "the position is not the one that was signed.");
}

static World *open_morning(const Audit *audit, int day, GError **error)
{
    const AuditedRecord *eve = audit->days->pdata[day - 1];
    g_autoptr(World) evening = snapshot_read_world(audit->opening->scenario, eve->world);
    if (!evening || evening->outcome.over)
        return FAIL_NULL(error, PROBLEM_INVALID,
                         "the day before it is damaged, or ended the campaign.");
    g_autoptr(json_t) rulings = json_array();
    EACH (const AuditedEntry, kept, audit->rulings)
        if (!kept->superseded && field_number(kept->entry, "day") == day)
            json_array_append(rulings, kept->entry);
    return entry_apply_rulings(evening, rulings, 0, error);
}

static World *replay(const Audit *audit, const AuditedRecord *record, const Dice *dice,
                     GError **error)
{
    g_autoptr(World) morning = open_morning(audit, record->day, error);
    if (!morning)
        return nullptr;
    g_autoptr(Table) table = table_new(morning);
    for (SeatId seat = 0; seat < morning->scenario->seat_count; seat++) {
        const FiledSheet *sheet = audit_standing_sheet(audit, record->day, seat);
        g_autofree char *text = sheet ? text_decode(sheet->body, "A sheet", error) : nullptr;
        if (sheet && !(text && table_add_sheet(table, seat, text, error)))
            return nullptr;
    }
    g_autoptr(Pathfinder) paths = pathfinder_new(&morning->scenario->map);
    return resolve_day(morning, table->orders, dice, paths, error);
}

static bool name_difference(const World *replayed, GBytes *recorded, const Scenario *scenario,
                            GError **error)
{
    g_autoptr(World) claimed = snapshot_read_world(scenario, recorded);
    for (guint side = 0; claimed && side < replayed->armies->len; side++) {
        EACH (const Unit, unit, ((Army *)replayed->armies->pdata[side])->units) {
            const Unit *other = army_find_unit(claimed->armies->pdata[side], unit->serial);
            if (!other || other->square != unit->square || other->supply != unit->supply)
                return DIFFERS(
                    error,
                    "played again, it leaves %s at %s with supply %d, and the archive does not.",
                    unit->id, square_name(unit->square).text, unit->supply);
        }
    }
    return DIFFERS(error, "played again, it does not give the position and events in the archive.");
}

static bool check_world(const Audit *audit, const AuditedRecord *record, const World *world,
                        GError **error)
{
    g_autoptr(GBytes) bytes = snapshot_write_world(world);
    return g_bytes_equal(bytes, record->world) ||
           name_difference(world, record->world, audit->opening->scenario, error);
}

bool audit_day(Audit *audit, AuditedRecord *record, GError **error)
{
    if ((record->kind == RECORD_DAY && !check_dice(audit, record, error)) ||
        !read_world(audit, record, error))
        return false;
    g_autoptr(json_t) rules = statement_rules(audit->opening->scenario->rules);
    /* A position that could not be checked is no ground for replaying the next, either. */
    if (!audit->unreplayed && !json_equal(rules, json_object_get(record->statement, "rules")))
        audit->unreplayed = record;
    if (audit->unreplayed)
        return true;
    if (record->kind == RECORD_OPENING)
        return check_world(audit, record, audit->opening, error);

    g_auto(LoggedDice) logged = logged_dice(&record->seed);
    g_autoptr(World) evening = replay(audit, record, &logged.dice, error);
    if (!evening || !check_world(audit, record, evening, error))
        return false;
    audit->replayed++;
    return digest_is(digest_json(logged.rolls), json_object_get(record->statement, "rolls")) ||
           DIFFERS(error, "played again, it makes other rolls than those in the archive.");
}
