#include "server/render/map_marks.h"

#include "server/render/svg.h"

#include <math.h>

enum { PLATE_WIDTH = 28, PLATE_HEIGHT = 20, TOKEN_SIDE = 12, LABEL_LETTERS = 6, LOW_SUPPLY = 1 };

static void append_label(GString *out, const char *label, const char *colour, bool under_emblem)
{
    glong letters = g_utf8_strlen(label, -1);
    g_autofree char *tail = g_utf8_substring(label, MAX(letters - LABEL_LETTERS, 0), letters);
    int size = under_emblem || letters > 4 ? 8 : letters > 2 ? 10 : 13;
    svg(out, "<text y=\"%d\" font-size=\"%d\" font-weight=\"bold\" fill=\"%m\">%s</text>",
        under_emblem ? size : size / 3, size, colour, tail);
}

static void append_emblem(GString *out, Emblem emblem, const char *colour, bool small)
{
    static const char *const strokes[] = {
        [EMBLEM_NONE] = "M-7-6L7 6M7-6L-7 6",
        [EMBLEM_CROSS] = "M-7-6L7 6M7-6L-7 6",
        [EMBLEM_TRACK] = "M-4-4h8a4 4 0 0 1 0 8h-8a4 4 0 0 1 0-8z",
        [EMBLEM_BALL] = "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0m2 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
        [EMBLEM_DOME] = "M-8 5Q0-13 8 5",
        [EMBLEM_ROTOR] = "M-8-4L8 4V-4L-8 4z",
        [EMBLEM_FLAG] = "M-4 7V-6h9v6h-9",
        [EMBLEM_WHEELS] =
            "M-8-5h16v6h-16zM-7 4a2 2 0 1 0 4 0a2 2 0 1 0-4 0M3 4a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
    };
    svg(out, "<path fill=\"none\" stroke=\"%m\" stroke-width=\"1.3\"%m d=\"%m\"/>", colour,
        small ? " transform=\"translate(0 -4)scale(.68)\"" : "", strokes[emblem]);
}

static void append_badge(GString *out, int x, int y, bool alarming, const char *text)
{
    svg(out,
        "<circle cx=\"%d\" cy=\"%d\" r=\"6\" fill=\"%m\" stroke=\"" SVG_INK
        "\" stroke-width=\".8\"/>"
        "<text x=\"%d\" y=\"%d\" font-size=\"9\" font-weight=\"bold\" fill=\"%m\">%s</text>",
        x, y, alarming ? SVG_ALARM : "#fffaf0", x, y + 3, alarming ? "#fff" : SVG_INK, text);
}

/* Gauges go down the right-hand side, and any other trouble at the top left. */
static void append_badges(GString *out, const Counter *counter)
{
    for (int gauge = 0; gauge < counter->rules->gauge_count; gauge++) {
        int reading = counter->readings[gauge];
        bool runs_out = counter->rules->gauges[gauge].runs_out;
        g_autofree char *figure = g_strdup_printf("%d", reading);
        if (reading > 0 || (runs_out && reading == 0))
            append_badge(out, 13, gauge > 0 ? 11 : -11, runs_out && reading <= LOW_SUPPLY, figure);
    }
    if (counter->troubled)
        append_badge(out, -13, -11, true, "!");
}

void mark_counter(GString *out, Counter counter)
{
    const char *colour = svg_side_colour(counter.side);
    const char *fill = counter.allied ? svg_side_tint(counter.side) : colour;
    bool light = counter.sighted || counter.allied;
    const char *writing = light ? colour : "#fff";
    bool large = counter.kind->commanded;
    Emblem emblem = counter.kind->emblem;
    svg(out, "<path fill=\"%m\" stroke=\"%m\" stroke-width=\"%m\" d=\"",
        counter.sighted ? "#fffaf0" : fill, light ? colour : SVG_PAPER,
        counter.sighted && large ? "2" : "1");
    svg_side_shape(out, counter.side, large ? PLATE_WIDTH : TOKEN_SIDE,
                   large ? PLATE_HEIGHT : TOKEN_SIDE);
    svg(out, "\"/>");
    if (!large) {
        svg(out, "<text y=\"3\" font-size=\"8\" font-weight=\"bold\" fill=\"%m\">%s</text>",
            writing, (char[]){counter.kind->symbol, '\0'});
        return;
    }
    if (emblem != EMBLEM_NONE || !counter.label)
        append_emblem(out, emblem, writing, counter.label);
    if (counter.label)
        append_label(out, counter.label, writing, emblem != EMBLEM_NONE);
    if (!counter.sighted)
        append_badges(out, &counter);
}

void mark_town(GString *out, SideId holder)
{
    svg(out,
        "<circle r=\"9\" fill=\"#fffaf0\" stroke=\"" SVG_INK
        "\" stroke-width=\"1.2\"/><path fill=\"%m\" stroke=\"" SVG_INK
        "\" stroke-width=\".6\" d=\"",
        svg_side_colour(holder));
    svg_side_shape(out, holder, 8, 8);
    svg(out, "\"/>");
}

void mark_depot(GString *out, SideId side, int stock, bool manned)
{
    svg(out,
        "<path fill=\"#f6d77a\" stroke=\"%m\" stroke-width=\"1.1\"%m d=\"M-7 6V-3L0-8L7-3V6z\"/>"
        "<text y=\"4\" font-size=\"%d\" font-weight=\"bold\">%d</text>",
        svg_side_colour(side), manned ? "" : " stroke-dasharray=\"2 2\" fill-opacity=\".4\"",
        stock < 100 ? 8 : 6, stock);
}

void mark_battle(GString *out)
{
    static const char swords[] = "M-7-7L7 7M7-7L-7 7M2 6L6 2M-2 6L-6 2";
    svg(out,
        "<path stroke=\"#fffaf0\" stroke-width=\"5\" stroke-linecap=\"round\" d=\"%m\"/>"
        "<path stroke=\"" SVG_INK "\" stroke-width=\"1.8\" stroke-linecap=\"round\" d=\"%m\"/>",
        swords, swords);
}

void mark_ambush(GString *out)
{
    svg(out, "<path fill=\"#f0a92e\" stroke=\"" SVG_ALARM "\" stroke-width=\"1.1\" "
             "d=\"M0-9L2-4L7-6L4-1L9 1L4 3L5 8L0 4L-5 8L-4 3L-9 1L-4-1L-7-6L-2-4z\"/>");
}

void mark_march(GString *out, SideId side, int across, int down, bool bold)
{
    int length = (int)hypot(across, down) - (bold ? PLATE_WIDTH / 2 + 1 : TOKEN_SIDE / 2);
    const char *colour = svg_side_colour(side);
    const char *opacity = bold ? ".75" : ".5";
    svg(out,
        "<g transform=\"rotate(%d)\" fill-opacity=\"%m\" stroke-opacity=\"%m\"><path fill=\"none\" "
        "stroke=\"%m\" stroke-width=\"%d\" stroke-linecap=\"round\" d=\"M0 0Q%d -9 %d -1\"/>"
        "<path fill=\"%m\" d=\"M%d 0l%m\"/></g>",
        (int)lround(atan2(down, across) * 180 / G_PI), opacity, opacity, colour, bold ? 3 : 1,
        length / 2, length - 6, colour, length, bold ? "-8-7l-2 11z" : "-6-4l-1 6z");
}

void mark_note(GString *out, int y, const char *attributes, const char *text)
{
    svg(out,
        "<text y=\"%d\" %m stroke=\"" SVG_PAPER
        "\" stroke-width=\"3\" stroke-linejoin=\"round\" paint-order=\"stroke\">%s</text>",
        y, attributes, text);
}
