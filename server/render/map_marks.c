#include "server/render/map_marks.h"

#include "server/render/svg.h"

#include <math.h>

enum { PLATE_WIDTH = 28, PLATE_HEIGHT = 20, TOKEN_SIDE = 12, LABEL_LETTERS = 6, LOW_SUPPLY = 1 };

static void append_label(GString *out, const char *label, const char *colour)
{
    glong letters = g_utf8_strlen(label, -1);
    g_autofree char *tail = g_utf8_substring(label, MAX(letters - LABEL_LETTERS, 0), letters);
    int size = letters <= 2 ? 13 : letters <= 4 ? 10 : 8;
    svg(out, "<text y=\"%d\" font-size=\"%d\" font-weight=\"bold\" fill=\"%m\">%s</text>", size / 3,
        size, colour, tail);
}

void mark_counter(GString *out, Counter counter)
{
    const char *colour = svg_side_colour(counter.side);
    const char *writing = counter.sighted ? colour : "#fff";
    bool large = counter.kind->commanded;
    svg(out, "<path fill=\"%m\" stroke=\"%m\" stroke-width=\"%m\" d=\"",
        counter.sighted ? "#fffaf0" : colour, counter.sighted ? colour : SVG_PAPER,
        counter.sighted && large ? "2" : "1");
    svg_side_shape(out, counter.side, large ? PLATE_WIDTH : TOKEN_SIDE,
                   large ? PLATE_HEIGHT : TOKEN_SIDE);
    svg(out, "\"/>");
    if (!large)
        svg(out, "<text y=\"3\" font-size=\"8\" font-weight=\"bold\" fill=\"%m\">%s</text>",
            writing, (char[]){counter.kind->symbol, '\0'});
    else if (counter.label)
        append_label(out, counter.label, writing);
    else
        svg(out, "<path stroke=\"%m\" stroke-width=\"1.2\" d=\"M-7-6L7 6M7-6L-7 6\"/>", writing);
    if (!large || counter.supply == NONE)
        return;
    bool low = counter.supply <= LOW_SUPPLY;
    svg(out,
        "<circle cx=\"13\" cy=\"-11\" r=\"6\" fill=\"%m\" stroke=\"" SVG_INK
        "\" stroke-width=\".8\"/>"
        "<text x=\"13\" y=\"-8\" font-size=\"9\" font-weight=\"bold\" fill=\"%m\">%d</text>",
        low ? SVG_ALARM : "#fffaf0", low ? "#fff" : SVG_INK, counter.supply);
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
    svg(out,
        "<g transform=\"rotate(%d)\" opacity=\"%m\"><path fill=\"none\" stroke=\"%m\" "
        "stroke-width=\"%d\" "
        "stroke-linecap=\"round\" d=\"M0 0Q%d -9 %d -1\"/><path fill=\"%m\" d=\"M%d 0l%m\"/></g>",
        (int)lround(atan2(down, across) * 180 / G_PI), bold ? ".75" : ".5", colour, bold ? 3 : 1,
        length / 2, length - 6, colour, length, bold ? "-8-7l-2 11z" : "-6-4l-1 6z");
}

void mark_note(GString *out, int y, const char *attributes, const char *text)
{
    svg(out,
        "<text y=\"%d\" %m stroke=\"" SVG_PAPER
        "\" stroke-width=\"3\" stroke-linejoin=\"round\" paint-order=\"stroke\">%s</text>",
        y, attributes, text);
}
