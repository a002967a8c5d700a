#include "server/render/templates.h"

#include "server/base/embedded.h"
#include "server/render/mustache.h"

enum { PART_DEPTH_MAX = 4, VERSION_LETTERS = 12 };

struct Templates {
    GHashTable *pages, *mails, *statics;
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
    g_autofree char *built_in = g_build_filename("templates", subfolder, nullptr);
    g_auto(GStrv) names = embedded_list(built_in);
    for (char **name = names; *name; name++) {
        g_autofree char *path =
            folder ? g_build_filename(folder, subfolder, *name, nullptr) : nullptr;
        g_autoptr(GBytes) bytes = embedded_read(built_in, *name);
        if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
            char *text = text_read_file(path, error);
            if (!text)
                return nullptr;
            g_bytes_unref(bytes);
            bytes = text_to_bytes(text);
        }
        g_checksum_update(sum, g_bytes_get_data(bytes, nullptr), (gssize)g_bytes_get_size(bytes));
        g_hash_table_insert(files, g_strdup(*name), g_steal_pointer(&bytes));
    }
    return g_steal_pointer(&files);
}

static gboolean insert_part(const GMatchInfo *match, GString *out, void *parts)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *file = g_strconcat(name, ".mustache", nullptr);
    GBytes *part = g_hash_table_lookup(parts, file);
    if (part)
        g_string_append_len(out, g_bytes_get_data(part, nullptr), (gssize)g_bytes_get_size(part));
    else
        g_string_append(out, "{{> }}");
    return false;
}

/* Parts are pasted in now, so that nothing in a model can ever choose one. */
static Mustache *compile(const char *name, GBytes *page, GHashTable *parts, bool html,
                         GError **error)
{
    g_autoptr(GRegex) reference = g_regex_new("{{> *([a-z_]+) *}}", 0, 0, nullptr);
    g_autofree char *text = g_strndup(g_bytes_get_data(page, nullptr), g_bytes_get_size(page));
    for (int depth = 0; depth < PART_DEPTH_MAX; depth++) {
        g_autofree char *before = text;
        text = g_regex_replace_eval(reference, before, -1, 0, 0, insert_part, parts, nullptr);
    }
    g_autofree char *fault =
        strstr(text, "{{>") ? g_strdup("it names a part that does not exist") : nullptr;
    Mustache *mustache = fault ? nullptr : mustache_new(text, html, &fault);
    if (!mustache)
        problem_set(error, PROBLEM_INVALID, "The template %s cannot be used: %s.", name, fault);
    return mustache;
}

/* The templates of one subfolder, by their names without the ending. Only pages are HTML. */
static GHashTable *compile_all(const char *folder, const char *subfolder, GHashTable *parts,
                               GChecksum *sum, GError **error)
{
    g_autoptr(GHashTable) files = read_files(folder, subfolder, sum, error);
    g_autoptr(GHashTable) compiled =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mustache_free);
    g_autofree const char **names =
        files ? (const char **)g_hash_table_get_keys_as_array(files, nullptr) : nullptr;
    for (const char **name = names; name && *name; name++) {
        Mustache *one = compile(*name, g_hash_table_lookup(files, *name), parts,
                                g_str_equal(subfolder, "pages"), error);
        if (!one)
            return nullptr;
        g_hash_table_insert(compiled, g_strndup(*name, strcspn(*name, ".")), one);
    }
    return files ? g_steal_pointer(&compiled) : nullptr;
}

Templates *templates_load(const char *folder, GError **error)
{
    if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is no folder %s.", folder);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GHashTable) parts = read_files(folder, "parts", sum, error);
    g_autoptr(GHashTable) pages = parts ? compile_all(folder, "pages", parts, sum, error) : nullptr;
    g_autoptr(GHashTable) mails = pages ? compile_all(folder, "mails", parts, sum, error) : nullptr;
    GHashTable *statics = mails ? read_files(folder, "static", sum, error) : nullptr;
    if (!statics)
        return nullptr;
    Templates *templates = g_new(Templates, 1);
    *templates = (Templates){g_steal_pointer(&pages), g_steal_pointer(&mails), statics,
                             g_strndup(g_checksum_get_string(sum), VERSION_LETTERS)};
    return templates;
}

void templates_free(Templates *templates)
{
    g_hash_table_unref(templates->pages);
    g_hash_table_unref(templates->mails);
    g_hash_table_unref(templates->statics);
    g_free(templates->version);
    g_free(templates);
}

void templates_add_wording(json_t *model, const RuleSystem *rules)
{
    const char *turn = rules->wording.turn;
    json_object_update_new(model, json_pack("{ss so ss}", "turn_name", turn, "turn_title",
                                            json_sprintf("%c%s", g_ascii_toupper(*turn), turn + 1),
                                            "example", rules->wording.example));
}

char *templates_render(const Templates *templates, const char *name, const json_t *model)
{
    return mustache_render(g_hash_table_lookup(templates->pages, name), model);
}

char *templates_render_mail(const Templates *templates, const char *name, const json_t *model)
{
    return mustache_render(g_hash_table_lookup(templates->mails, name), model);
}

GBytes *templates_static(const Templates *templates, const char *name)
{
    return g_hash_table_lookup(templates->statics, name);
}

const char *templates_version(const Templates *templates)
{
    return templates->version;
}
