#include "server/render/svg.h"

#include "rules/core/words.h"

#include <qrencode.h>

static void append_escaped(GString *out, const char *text)
{
    if (!strpbrk(text, "&<>\"'")) {
        g_string_append(out, text);
        return;
    }
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

void svg(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        g_string_append_len(out, format, mark - format);
        if (mark[1] == 'd')
            g_string_append(out, words_digits(va_arg(arguments, int)).text);
        else if (mark[1] == 's')
            append_escaped(out, va_arg(arguments, const char *));
        else
            g_string_append(out, va_arg(arguments, const char *));
    }
    va_end(arguments);
    g_string_append(out, format);
}

const char *svg_side_colour(SideId side)
{
    static const char *const colours[] = {"#23457d", "#9c2a1e", "#35612f", "#7a5410",
                                          "#5d3a78", "#1d6066", "#444444"};
    return side == NONE ? SVG_PAPER : colours[side % G_N_ELEMENTS(colours)];
}

const char *svg_side_tint(SideId side)
{
    static const char *const tints[] = {"#b4c6e4", "#efc3ba", "#b9d6b2", "#e6cf9f",
                                        "#d2bde3", "#acd6d9", "#c8c8c8"};
    return side == NONE ? SVG_PAPER : tints[side % G_N_ELEMENTS(tints)];
}

void svg_side_shape(GString *out, SideId side, int width, int height)
{
    int x = width / 2;
    int y = height / 2;
    if (side == NONE || side % 3 == 2)
        svg(out, "M%d 0a%d %d 0 0 0 %d 0a%d %d 0 0 0 %d 0z", -x, x, y, 2 * x, x, y, -2 * x);
    else if (side % 3 == 0)
        svg(out, "M%d %dH%dV%dH%dz", -x, -y, x, y, -x);
    else
        svg(out, "M%d 0L%d %dH%dL%d 0L%d %dH%dz", -x - 2, MIN(y - x, 0), -y - (x == y) * 2,
            MAX(x - y, 0), x + 2, MAX(x - y, 0), y + (x == y) * 2, MIN(y - x, 0));
}

char *svg_qr_code(const char *text)
{
    enum { QUIET_ZONE = 4 };
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_M, QR_MODE_8, true);
    GString *out = g_string_new(nullptr);
    int side = code->width + 2 * QUIET_ZONE;
    svg(out,
        "<svg class=\"code\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"The link as a QR "
        "code\" "
        "shape-rendering=\"crispEdges\"><path fill=\"#fff\" d=\"M0 0H%dV%dH0z\"/><path d=\"",
        side, side, side, side);
    for (int i = 0; i < code->width * code->width; i++)
        if (code->data[i] & 1)
            svg(out, "M%d %dh1v1h-1z", i % code->width + QUIET_ZONE, i / code->width + QUIET_ZONE);
    svg(out, "\"/></svg>");
    QRcode_free(code);
    return g_string_free(out, false);
}
