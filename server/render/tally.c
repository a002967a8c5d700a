#include "server/render/tally.h"

#include "rules/core/words.h"
#include "server/render/prose.h"
#include "server/render/story.h"

enum { NAME_WIDTH = 22, FIGURE_WIDTH = 10 };

static void add_to(json_t *counts, const char *key, gint64 count)
{
    json_object_set_new(counts, key, json_integer(field_number(counts, key) + count));
}

static json_t *object_in(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

json_t *tally_json(const Tally *tally, const Scenario *scenario)
{
    const RuleSystem *rules = scenario->rules;
    json_t *sums = json_pack("{sI sI sI sI}", "runs", tally->runs, "days", tally->days, "draws",
                             tally->draws, "rejected_lines", tally->rejected_lines);
    for (SideId side = 0; side < scenario->side_count; side++) {
        const char *id = scenario->sides[side].id;
        add_to(object_in(sums, "wins"), id, tally->wins[side]);
        add_to(object_in(sums, "decisive"), id, tally->decisive[side]);
        for (int cause = 0; rules->loss_causes[cause]; cause++)
            add_to(object_in(object_in(sums, "losses"), id), rules->loss_causes[cause],
                   tally->losses[side][cause]);
    }
    json_t *events = object_in(sums, "events");
    json_t *results = object_in(sums, "results");
    for (int i = 0; i < rules->event_count; i++) {
        const EventKind *kind = &rules->events[i];
        if (tally->events[i] == 0)
            continue;
        add_to(events, kind->name, tally->events[i]);
        if (kind->result)
            add_to(object_in(results, kind->name), kind->result, tally->events[i]);
    }
    return sums;
}

static void append_wins(GString *out, const json_t *sums, const Scenario *scenario)
{
    double runs = (double)field_number(sums, "runs");
    g_string_append_printf(out, "\n%-*s%*s%*s%*s\n", NAME_WIDTH, "Wins", FIGURE_WIDTH, "games",
                           FIGURE_WIDTH, "share", FIGURE_WIDTH, "decisive");
    for (SideId side = 0; side <= scenario->side_count; side++) {
        const char *id = side < scenario->side_count ? scenario->sides[side].id : nullptr;
        json_int_t wins =
            id ? field_number(json_object_get(sums, "wins"), id) : field_number(sums, "draws");
        prose_cell(out, id ? id : "(drawn)", NAME_WIDTH);
        g_string_append_printf(out, "%*lld%*.1f%%", FIGURE_WIDTH, wins, FIGURE_WIDTH - 1,
                               100 * (double)wins / runs);
        if (id)
            g_string_append_printf(out, "%*lld", FIGURE_WIDTH,
                                   field_number(json_object_get(sums, "decisive"), id));
        prose_end_line(out);
    }
}

static void append_losses(GString *out, const json_t *sums, const Scenario *scenario)
{
    const char *const *causes = scenario->rules->loss_causes;
    g_autofree char *strength = story_strength_heading(scenario);
    g_autofree char *heading = g_strconcat(strength, " lost a game", nullptr);
    g_string_append_printf(out, "\n%-*s", NAME_WIDTH, heading);
    for (const char *const *cause = causes; *cause; cause++)
        g_string_append_printf(out, "%*s", FIGURE_WIDTH, *cause);
    prose_end_line(out);
    for (const Side *side = scenario->sides; side < scenario->sides + scenario->side_count;
         side++) {
        const json_t *losses = json_object_get(json_object_get(sums, "losses"), side->id);
        prose_cell(out, side->id, NAME_WIDTH);
        for (const char *const *cause = causes; *cause; cause++) {
            g_autoptr(GString) lost = g_string_new(nullptr);
            words_append_number(lost, field_number(losses, *cause) / field_number(sums, "runs"));
            g_string_append_printf(out, "%*s", FIGURE_WIDTH, lost->str);
        }
        prose_end_line(out);
    }
}

static void append_events(GString *out, const json_t *sums)
{
    double runs = (double)field_number(sums, "runs");
    const char *kind = nullptr;
    json_t *count = nullptr;
    g_string_append_printf(out, "\n%-*s%*s\n", NAME_WIDTH, "Events", FIGURE_WIDTH, "a game");
    json_object_foreach (json_object_get(sums, "events"), kind, count) {
        g_autofree char *lead = g_strdup_printf("%-*s%*.2f  ", NAME_WIDTH, kind, FIGURE_WIDTH,
                                                json_number_value(count) / runs);
        g_autoptr(GString) detail = g_string_new(nullptr);
        const char *result = nullptr;
        json_t *share = nullptr;
        json_object_foreach (json_object_get(json_object_get(sums, "results"), kind), result, share)
            g_string_append_printf(detail, "%s%s %.0f%%", detail->len ? ", " : "", result,
                                   100 * json_number_value(share) / json_number_value(count));
        prose_wrap(out, lead, detail->str);
    }
}

char *tally_text(const json_t *sums, const Scenario *scenario)
{
    GString *out = g_string_new(nullptr);
    prose_wrapf(out, "", "%s: %lld games, of %.1f %ss on average.", scenario->title,
                field_number(sums, "runs"),
                (double)field_number(sums, "days") / (double)field_number(sums, "runs"),
                scenario->rules->wording.turn);
    append_wins(out, sums, scenario);
    append_losses(out, sums, scenario);
    append_events(out, sums);
    g_string_append_printf(out, "\nOrder lines refused: %lld\n",
                           field_number(sums, "rejected_lines"));
    return g_string_free(out, false);
}
