#include "server/record/statement.h"

#include "rules/core/snapshot.h"

const char *const record_kinds[] = {"opening", "day",    "reopening", "rollback",
                                    "export",  "import", nullptr};

json_t *statement_rules(const RuleSystem *rules)
{
    return json_pack("{ss si si}", "name", rules->name, "version", rules->version, "snapshot",
                     SNAPSHOT_FORMAT);
}

static int roll_and_log(const Dice *dice, const char *purpose, int faces)
{
    Dice seeded = dice_seeded(&dice->seed);
    int die = seeded.roll(&seeded, purpose, faces);
    json_array_append_new(((const LoggedDice *)dice)->rolls,
                          json_pack("{ss si si}", "for", purpose, "faces", faces, "die", die));
    return die;
}

LoggedDice logged_dice(const Seed *seed)
{
    return (LoggedDice){{roll_and_log, *seed}, json_array()};
}

void logged_dice_clear(LoggedDice *logged)
{
    json_decref(logged->rolls);
}
