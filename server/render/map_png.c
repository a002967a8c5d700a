#include "server/render/map_png.h"

#include "server/base/problem.h"
#include "server/render/map_ground.h"
#include "server/render/map_svg.h"
#include "server/render/story.h"

#include <librsvg/rsvg.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsvgHandle, g_object_unref)

/* The most that is shown, in the map's units, and the width in pixels that it is drawn to. */
enum { WINDOW_WIDTH = 32 * MAP_CELL, WINDOW_HEIGHT = 26 * MAP_CELL, PIXELS_ACROSS = 1200 };

static cairo_status_t append_chunk(void *png, const unsigned char *data, unsigned size)
{
    g_byte_array_append(png, data, size);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *map_png(const json_t *report, const Scenario *scenario, GError **error)
{
    g_autofree char *document = map_svg_document(report, scenario);
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(document, -1, NULL);
    g_autoptr(RsvgHandle) handle =
        rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, error);
    if (!handle)
        return NULL;
    RsvgRectangle whole;
    rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, NULL, &whole);
    double width = MIN(whole.width, WINDOW_WIDTH);
    double height = MIN(whole.height, WINDOW_HEIGHT);
    double scale = MIN(PIXELS_ACROSS / width, 2);
    Square focus = story_focus(report, &scenario->map);
    RsvgRectangle viewport = {
        -CLAMP(map_centre_x(focus) - width / 2, 0, whole.width - width) * scale,
        -CLAMP(map_centre_y(focus) - height / 2, 0, whole.height - height) * scale,
        whole.width * scale, whole.height * scale};

    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(width * scale), (int)(height * scale));
    cairo_t *canvas = cairo_create(surface);
    g_autoptr(GByteArray) png = g_byte_array_new();
    bool drawn = rsvg_handle_render_document(handle, canvas, &viewport, error);
    if (drawn &&
        cairo_surface_write_to_png_stream(surface, append_chunk, png) != CAIRO_STATUS_SUCCESS)
        drawn = FAIL(error, PROBLEM_INTERNAL, "The map could not be made into a picture.");
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
    return drawn ? g_byte_array_free_to_bytes(g_steal_pointer(&png)) : NULL;
}

#ifdef __SANITIZE_ADDRESS__
/* Fontconfig holds its patterns by offsets, which LeakSanitizer cannot follow. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so";
}
#endif
