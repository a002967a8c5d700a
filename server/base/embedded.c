#include "server/base/embedded.h"

#include "resources.h"

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv embedded_list(const char *folder)
{
    g_autofree char *path = g_strconcat("/", folder, nullptr);
    GStrv names = g_resource_enumerate_children(etape_get_resource(), path, 0, nullptr);
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    return names;
}

GBytes *embedded_read(const char *folder, const char *name)
{
    g_autofree char *path = g_strconcat("/", folder, "/", name, nullptr);
    return g_resource_lookup_data(etape_get_resource(), path, 0, nullptr);
}
