#include "server/render/map_png.h"

#include "server/base/problem.h"
#include "server/render/map_svg.h"
#include "server/render/story.h"

#include <librsvg/rsvg.h>
#include <math.h>
#include <png.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsvgHandle, g_object_unref)

/* The most squares that are shown, and about the width in pixels that they are drawn to. */
enum { WINDOW_COLUMNS = 31, WINDOW_ROWS = 25, PIXELS_ACROSS = 1100, SCALE_STEPS = 4 };

/* cairo's own writer tries every filter on every row, which takes longer than the drawing. */
static GBytes *encode(cairo_surface_t *surface, GError **error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = cairo_image_surface_get_width(surface),
                       .height = cairo_image_surface_get_height(surface),
                       .format =
                           G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *png = g_malloc(size);
    cairo_surface_flush(surface);
    if (!png_image_write_to_memory(&image, png, &size, false, cairo_image_surface_get_data(surface),
                                   cairo_image_surface_get_stride(surface), nullptr))
        return FAIL_NULL(error, PROBLEM_INTERNAL, "The map could not be made into a picture: %s",
                         image.message);
    return g_bytes_new(png, size);
}

GBytes *map_png(const json_t *report, const Scenario *scenario, GError **error)
{
    const Map *map = &scenario->map;
    g_autofree char *document = map_svg_document(
        report, scenario, map_window(map, story_focus(report, map), WINDOW_COLUMNS, WINDOW_ROWS));
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(document, -1, nullptr);
    g_autoptr(RsvgHandle) handle = rsvg_handle_new_from_stream_sync(
        stream, nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, error);
    if (!handle)
        return nullptr;
    RsvgRectangle whole;
    rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, nullptr,
                                         &whole);
    /* At such a scale a square is whole pixels, and a pattern is copied instead of resampled. */
    double scale = MIN(ceil(SCALE_STEPS * PIXELS_ACROSS / whole.width) / SCALE_STEPS, 2);
    RsvgRectangle viewport = {0, 0, whole.width * scale, whole.height * scale};
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)viewport.width, (int)viewport.height);
    cairo_t *canvas = cairo_create(surface);
    GBytes *png = rsvg_handle_render_document(handle, canvas, &viewport, error)
                      ? encode(surface, error)
                      : nullptr;
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
    return png;
}

#ifdef __SANITIZE_ADDRESS__
/* Fontconfig holds its patterns by offsets, which LeakSanitizer cannot follow. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so";
}
#endif
