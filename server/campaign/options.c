#include "server/campaign/options.h"

#include "rules/core/map.h"
#include "rules/core/scenario_read.h"

enum {
    WEEKDAYS = 7,
    EVERY_DAY = (1 << WEEKDAYS) - 1,
    HOURS_MAX = 24 * 90,
    DEFAULT_DEADLINE = 22 * 60
};

static const char *const weekdays[] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun", nullptr};

typedef struct {
    const char *name;
    size_t offset;
    int usual;
    int min, max; /* both 0 for a switch or a choice */
    const char *const *choices;
} Option;

#define AT(member) .offset = offsetof(Campaign, member)

static const Option options[] = {
    {"early", AT(early), .choices = (const char *const[]){"ready", "ordered", "never", nullptr}},
    {"private", AT(hidden)},
    {"require_signatures", AT(require_signatures)},
    {"reminder_hours", AT(reminder_hours), .usual = 3, .max = 24},
    {"review", AT(review)},
    /* A time-out of 0 waits for ever, and with 0 missed days the caretaker never steps in. */
    {"review_hours", AT(review_hours), .usual = 12, .max = HOURS_MAX},
    {"battles", AT(tabletop), .choices = scenario_battle_choices},
    {"tabletop_hours", AT(tabletop_hours), .max = HOURS_MAX},
    {"missed_days", AT(missed_days), .usual = 3, .max = DAYS_MAX},
    {"letters", AT(instant_letters),
     .choices = (const char *const[]){"courier", "instant", nullptr}},
    {"courier_pace", AT(courier_pace), .usual = 12, .min = 1, .max = PACE_POINTS_MAX},
};

enum { OPTIONS = G_N_ELEMENTS(options) };

Campaign *options_default_campaign(void)
{
    Campaign *campaign = g_new(Campaign, 1);
    *campaign = (Campaign){.day = 1,
                           .hold = HOLD_NONE,
                           .timezone = g_strdup("UTC"),
                           .deadline_minute = DEFAULT_DEADLINE,
                           .weekdays = EVERY_DAY};
    for (const Option *option = options; option < options + OPTIONS; option++)
        G_STRUCT_MEMBER(int, campaign, option->offset) = option->usual;
    return campaign;
}

static void read_calendar(Campaign *campaign, const Node *root)
{
    const char *deadline = node_name(root, "deadline", nullptr);
    if (deadline && !time_of_day_parse(deadline, &campaign->deadline_minute))
        node_fault(root, "deadline", "\"%s\" is not a 24-hour time such as \"22:00\".", deadline);

    const char *zone = node_name(root, "timezone", nullptr);
    if (zone && !timezone_exists(zone)) {
        node_fault(root, "timezone", "\"%s\" is not a time zone such as \"Europe/Madrid\".", zone);
    } else if (zone) {
        g_free(campaign->timezone);
        campaign->timezone = g_strdup(zone);
    }

    Node days = node_field(root, "weekdays");
    int chosen = 0;
    for (int i = 0, count = node_length(&days, WEEKDAYS, "days"); i < count; i++) {
        Node item = node_item(&days, i);
        chosen |= 1 << node_choice(&item, nullptr, weekdays, 0);
    }
    if (json_is_array(days.json) && !chosen)
        node_fault(&days, nullptr, "name at least one day. To stop the clock, pause the campaign.");
    campaign->weekdays = chosen ? chosen : campaign->weekdays;
}

void options_read(Campaign *campaign, const Node *root, const char *const *others)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)others);
    g_strv_builder_add_many(names, "deadline", "timezone", "weekdays", nullptr);
    for (const Option *option = options; option < options + OPTIONS; option++) {
        int *value = G_STRUCT_MEMBER_P(campaign, option->offset);
        g_strv_builder_add(names, option->name);
        if (option->choices)
            *value = node_choice(root, option->name, option->choices, *value);
        else if (option->max)
            *value = node_number(root, option->name, option->min, option->max, *value);
        else
            *value = node_switch(root, option->name, *value);
    }
    g_auto(GStrv) known = g_strv_builder_end(names);
    node_object(root, (const char *const *)known);
    read_calendar(campaign, root);
}

json_t *options_describe(const Campaign *campaign)
{
    json_t *days = json_array();
    for (int day = 0; day < WEEKDAYS; day++)
        if (campaign->weekdays & 1 << day)
            json_array_append_new(days, json_string(weekdays[day]));
    json_t *all = json_pack(
        "{so ss so}", "deadline",
        json_sprintf("%02d:%02d", campaign->deadline_minute / 60, campaign->deadline_minute % 60),
        "timezone", campaign->timezone, "weekdays", days);
    for (const Option *option = options; option < options + OPTIONS; option++) {
        int value = G_STRUCT_MEMBER(const int, campaign, option->offset);
        if (option->choices)
            json_object_set_new(all, option->name, json_string(option->choices[value]));
        else
            json_object_set_new(all, option->name,
                                option->max ? json_integer(value) : json_boolean(value));
    }
    return all;
}
