#include "server/render/templates.h"

#include "server/base/embedded.h"
#include "server/render/mustache.h"

enum { PART_DEPTH_MAX = 4, VERSION_LETTERS = 12 };

struct Templates {
    GHashTable *pages, *statics;
    char *version;
};

static void free_bytes(void *bytes)
{
    g_bytes_unref(bytes);
}

/* The files of one subfolder, by name. */
static GHashTable *read_files(const char *folder, const char *subfolder, GChecksum *sum,
                              GError **error)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_bytes);
    g_autofree char *built_in = g_build_filename("templates", subfolder, NULL);
    g_auto(GStrv) names = embedded_list(built_in);
    for (char **name = names; *name; name++) {
        g_autofree char *path = folder ? g_build_filename(folder, subfolder, *name, NULL) : NULL;
        g_autoptr(GBytes) bytes = embedded_read(built_in, *name);
        if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
            char *text = text_read_file(path, error);
            if (!text)
                return NULL;
            g_bytes_unref(bytes);
            bytes = text_to_bytes(text);
        }
        g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
        g_hash_table_insert(files, g_strdup(*name), g_steal_pointer(&bytes));
    }
    return g_steal_pointer(&files);
}

static gboolean insert_part(const GMatchInfo *match, GString *out, void *parts)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *file = g_strconcat(name, ".mustache", NULL);
    GBytes *part = g_hash_table_lookup(parts, file);
    if (part)
        g_string_append_len(out, g_bytes_get_data(part, NULL), (gssize)g_bytes_get_size(part));
    else
        g_string_append(out, "{{> }}");
    return false;
}

/* Parts are pasted in now, so that nothing in a model can ever choose one. */
static Mustache *compile(const char *name, GBytes *page, GHashTable *parts, GError **error)
{
    g_autoptr(GRegex) reference = g_regex_new("{{> *([a-z_]+) *}}", 0, 0, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(page, NULL), g_bytes_get_size(page));
    for (int depth = 0; depth < PART_DEPTH_MAX; depth++) {
        g_autofree char *before = text;
        text = g_regex_replace_eval(reference, before, -1, 0, 0, insert_part, parts, NULL);
    }
    g_autofree char *fault =
        strstr(text, "{{>") ? g_strdup("it names a part that does not exist") : NULL;
    Mustache *mustache = fault ? NULL : mustache_new(text, &fault);
    if (!mustache)
        problem_set(error, PROBLEM_INVALID, "The template %s cannot be used: %s.", name, fault);
    return mustache;
}

Templates *templates_load(const char *folder, GError **error)
{
    if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is no folder %s.", folder);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GHashTable) parts = read_files(folder, "parts", sum, error);
    g_autoptr(GHashTable) pages = parts ? read_files(folder, "pages", sum, error) : NULL;
    GHashTable *statics = pages ? read_files(folder, "static", sum, error) : NULL;
    if (!statics)
        return NULL;
    g_autoptr(Templates) templates = g_new(Templates, 1);
    *templates = (Templates){
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mustache_free),
        statics, g_strndup(g_checksum_get_string(sum), VERSION_LETTERS)};
    g_auto(GStrv) names = embedded_list("templates/pages");
    for (char **name = names; *name; name++) {
        Mustache *page = compile(*name, g_hash_table_lookup(pages, *name), parts, error);
        if (!page)
            return NULL;
        g_hash_table_insert(templates->pages, g_strndup(*name, strcspn(*name, ".")), page);
    }
    return g_steal_pointer(&templates);
}

void templates_free(Templates *templates)
{
    g_hash_table_unref(templates->pages);
    g_hash_table_unref(templates->statics);
    g_free(templates->version);
    g_free(templates);
}

char *templates_render(const Templates *templates, const char *name, const json_t *model)
{
    Mustache *page = g_hash_table_lookup(templates->pages, name);
    g_assert(page);
    return mustache_render(page, model);
}

GBytes *templates_static(const Templates *templates, const char *name)
{
    return g_hash_table_lookup(templates->statics, name);
}

const char *templates_version(const Templates *templates)
{
    return templates->version;
}
