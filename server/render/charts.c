#include "server/render/charts.h"

#include "rules/core/words.h"
#include "server/render/svg.h"

enum {
    WIDTH = 300,
    LEFT = 4,
    SUPPLY_HEIGHT = 48,
    STRENGTH_HEIGHT = 110,
    TOP = 14,
    FOOT = 14,
    SUPPLY_CHARTS_MAX = 12,
    THOUSAND = 1000,
};

/* Told apart by lightness as well as hue. */
static const char *const cause_colours[LOSS_CAUSES_MAX] = {"#d9a521", SVG_ALARM, "#6d9b45",
                                                           "#3b3326", "#5d3a78", "#1d6066"};

typedef struct {
    GString *marks, *words;
    int height, slots;
    const char *turn;
} Chart;

static Chart chart_new(const View *view, int height, int slots)
{
    return (Chart){g_string_new(nullptr), g_string_new(nullptr), height,
                   MAX(slots, FORECAST_DAYS + 1), view->scenario->rules->wording.turn};
}

static int slot_width(const Chart *chart)
{
    return (WIDTH - 2 * LEFT) / chart->slots;
}

static int slot_middle(const Chart *chart, int slot)
{
    return LEFT + slot * slot_width(chart) + slot_width(chart) / 2;
}

/* A bar from `from` to `to`, on a scale whose top is `most`. */
static void add_bar(const Chart *chart, int slot, gint64 from, gint64 to, gint64 most,
                    const char *paint)
{
    g_assert(most > 0);
    int bottom = TOP + chart->height - (int)(from * chart->height / most);
    int top = TOP + chart->height - (int)(to * chart->height / most);
    int width = slot_width(chart) * 3 / 4;
    if (to > from)
        svg(chart->marks, "<path %m d=\"M%d %dh%dV%dh-%dz\"/>", paint,
            slot_middle(chart, slot) - width / 2, MIN(top, bottom - 1), width, bottom, width);
}

static void add_day(const Chart *chart, int slot, int day)
{
    if (chart->slots <= 18 || day % 2 == 0)
        svg(chart->marks, "<text x=\"%d\" y=\"%d\" font-size=\"9\">%d</text>",
            slot_middle(chart, slot), TOP + chart->height + FOOT - 3, day);
}

static json_t *chart_finish(Chart *chart)
{
    g_autoptr(GString) out = g_string_new(nullptr);
    svg(out,
        "<svg class=\"chart\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\" "
        "text-anchor=\"middle\" fill=\"" SVG_INK "\">%m<path stroke=\"" SVG_INK
        "\" stroke-width=\".8\" d=\"M0 %dH%d\"/></svg>",
        WIDTH, TOP + chart->height + FOOT, chart->words->str, chart->marks->str,
        TOP + chart->height, WIDTH);
    g_string_free(chart->marks, true);
    g_string_free(chart->words, true);
    return json_string_nocheck(out->str);
}

static void name_day(const Chart *chart, int day)
{
    g_string_append_printf(chart->words, "%s%c%s %d: ", chart->words->len ? " " : "",
                           g_ascii_toupper(*chart->turn), chart->turn + 1, day);
}

static void add_supply(const Chart *chart, int slot, int day, int supply, int most,
                       const char *paint)
{
    add_bar(chart, slot, 0, supply, most, paint);
    add_day(chart, slot, day);
    svg(chart->marks, "<text x=\"%d\" y=\"%d\" font-size=\"10\"%m>%d</text>",
        slot_middle(chart, slot), TOP + chart->height - supply * chart->height / most - 3,
        supply ? "" : " font-weight=\"bold\" fill=\"" SVG_ALARM "\"", supply);
    name_day(chart, day);
    g_string_append_printf(chart->words, "%d.", supply);
}

static json_t *supply_chart(const GPtrArray *views, const Track *track, int gauge)
{
    const RuleSystem *rules = ((const View *)views->pdata[0])->scenario->rules;
    const int *ahead = track->gauges[gauge];
    int supplies[CHART_DAYS_MAX];
    int most = 1;
    EACH (const View, view, views) {
        const Unit *unit = army_find_unit(view_army(view, track->side), track->serial);
        supplies[view_index] = unit ? rules->gauge(view->scenario, unit, gauge) : 0;
        most = MAX(most, supplies[view_index]);
    }
    for (int i = 0; i < track->days; i++)
        most = MAX(most, ahead[i]);

    const char *colour = svg_side_colour(track->side);
    g_autofree char *past = g_strdup_printf("fill=\"%s\"", colour);
    g_autofree char *future = g_strdup_printf(
        "fill=\"%s\" fill-opacity=\".15\" stroke=\"%s\" stroke-dasharray=\"2 2\"", colour, colour);
    Chart chart = chart_new(views->pdata[0], SUPPLY_HEIGHT, (int)views->len + track->days);
    int first_day = ((const View *)views->pdata[0])->day;
    const char *name = rules->gauges[gauge].name;
    g_string_printf(chart.words, "%c%s.", g_ascii_toupper(*name), name + 1);
    for (int slot = 0; slot < (int)views->len; slot++)
        add_supply(&chart, slot, first_day + slot, supplies[slot], most, past);
    g_string_append(chart.words, " Forecast.");
    for (int i = 0, slot = (int)views->len; i < track->days; i++, slot++)
        add_supply(&chart, slot, first_day + slot, ahead[i], most, future);
    return chart_finish(&chart);
}

static gint64 strength_of(const View *view)
{
    gint64 strength = 0;
    EACH (const Unit, unit, view_army(view, view->audience)->units)
        strength += view->scenario->rules->strength(view->scenario, unit);
    return strength;
}

/* The strength with the colours, figured in `scale`s, and stacked on it what has been lost. */
static json_t *strength_chart(const GPtrArray *views, int scale)
{
    gint64 strength[CHART_DAYS_MAX];
    gint64 most = 1;
    EACH (const View, view, views) {
        strength[view_index] = strength_of(view);
        most = MAX(most, strength[view_index] + army_losses(view_army(view, view->audience)));
    }
    Chart chart = chart_new(views->pdata[0], STRENGTH_HEIGHT, (int)views->len);
    EACH (const View, view, views) {
        const Army *army = view_army(view, view->audience);
        int slot = (int)view_index;
        gint64 level = strength[slot];
        for (int cause = NONE; cause < LOSS_CAUSES_MAX; cause++) {
            g_autofree char *paint = g_strdup_printf(
                "fill=\"%s\"", cause == NONE ? svg_side_colour(army->side) : cause_colours[cause]);
            gint64 from = cause == NONE ? 0 : level;
            level += cause == NONE ? 0 : army->losses[cause];
            add_bar(&chart, slot, from, level, most, paint);
        }
        add_day(&chart, slot, view->day);
        if (chart.slots <= 14)
            svg(chart.marks, "<text x=\"%d\" y=\"%d\" font-size=\"8\" fill=\"#fff\">%d</text>",
                slot_middle(&chart, slot), TOP + chart.height - 4,
                (int)((strength[slot] + scale / 2) / scale));
        name_day(&chart, view->day);
        words_append_number(chart.words, strength[slot]);
        g_string_append_printf(chart.words, " %s.", view->scenario->rules->wording.strength);
    }
    return chart_finish(&chart);
}

static json_t *supply_charts(const GPtrArray *views, SeatId seat)
{
    const View *latest = views->pdata[views->len - 1];
    const RuleSystem *rules = latest->scenario->rules;
    json_t *charts = json_array();
    EACH (const Track, track, latest->forecast.tracks) {
        const Unit *unit = army_find_unit(view_army(latest, latest->audience), track->serial);
        for (int gauge = 0; unit->seat == seat && gauge < rules->gauge_count; gauge++)
            if (rules->gauges[gauge].runs_out && json_array_size(charts) < SUPPLY_CHARTS_MAX)
                json_array_append_new(charts, json_pack("{ss ss so}", "name", unit->name, "gauge",
                                                        rules->gauges[gauge].name, "chart",
                                                        supply_chart(views, track, gauge)));
    }
    return charts;
}

json_t *charts_for_seat(const GPtrArray *views, SeatId seat)
{
    const View *latest = views->pdata[views->len - 1];
    const RuleSystem *rules = latest->scenario->rules;
    const Army *army = view_army(latest, latest->audience);
    json_t *causes = json_array();
    for (int cause = 0; rules->loss_causes[cause]; cause++) {
        g_autoptr(GString) lost = g_string_new(nullptr);
        words_append_number(lost, army->losses[cause]);
        json_array_append_new(causes, json_pack("{ss ss ss}", "name", rules->loss_causes[cause],
                                                "colour", cause_colours[cause], "lost", lost->str));
    }
    bool thousands = strength_of(latest) + army_losses(army) >= THOUSAND;
    return json_pack("{so so ss+ so}", "supply", supply_charts(views, seat), "strength",
                     strength_chart(views, thousands ? THOUSAND : 1), "measure",
                     thousands ? "thousands of " : "", rules->wording.strength, "causes", causes);
}
