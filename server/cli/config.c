#include "server/cli/config.h"

#include "server/base/text.h"
#include "server/cli/commands.h"

#define GROUP "serve"

typedef struct {
    const char *name;
    size_t offset;
    const char *value; /* what it takes, or nullptr for a switch */
    const char *help;
} Option;

static const Option options[] = {
    {"data", offsetof(Config, data), "DIR",
     "The data folder (~/.local/share/etape, or /var/lib/etape for root)"},
    {"database", offsetof(Config, database), "URL",
     "A PostgreSQL to use (a private one in the data folder)"},
    {"user", offsetof(Config, user), "NAME",
     "Whom to become when started as root (etape, or else nobody)"},
    {"listen", offsetof(Config, listen), "HOST:PORT", "Where to listen (127.0.0.1:8080)"},
    {"public-url", offsetof(Config, public_url), "URL",
     "The address that players use (that of --listen)"},
    {"smtp", offsetof(Config, smtp), "URL",
     "The relay for mail (none: mail goes to Maildir in the data folder)"},
    {"mail-from", offsetof(Config, mail_from), "ADDRESS",
     "The address that mail comes from, and is answered to"},
    {"imap", offsetof(Config, imap), "URL", "A mailbox to poll for players' mail"},
    {"mail-ca", offsetof(Config, mail_ca), "FILE",
     "The certificates to trust for SMTP and IMAP (the system's)"},
    {"templates", offsetof(Config, templates), "DIR",
     "Files to use instead of those in templates/"},
    {"demo", offsetof(Config, demo), nullptr,
     "Set up a campaign to play alone, and a finished one"},
};

/* The first few say where things are stored. */
enum { STORAGE_OPTIONS = 3, OPTIONS = G_N_ELEMENTS(options) };

void config_clear(Config *config)
{
    for (const Option *option = options; option < options + OPTIONS; option++)
        if (option->value)
            g_free(G_STRUCT_MEMBER(char *, config, option->offset));
}

static bool is_option(const char *name)
{
    for (const Option *option = options; option < options + OPTIONS; option++)
        if (g_str_equal(option->name, name))
            return true;
    return false;
}

static bool load_file(GKeyFile *file, const char *path, GError **error)
{
    g_autofree char *text = text_read_file(path, error);
    if (!text)
        return false;
    /* The file need not start with the group's heading. */
    g_autofree char *whole = g_strconcat("[" GROUP "]\n", text, nullptr);
    if (!g_key_file_load_from_data(file, whole, -1, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    g_auto(GStrv) groups = g_key_file_get_groups(file, nullptr);
    if (groups[1])
        return FAIL(error, PROBLEM_INVALID, "%s: there is no section [%s].", path, groups[1]);
    g_auto(GStrv) keys = g_key_file_get_keys(file, GROUP, nullptr, nullptr);
    for (char **key = keys; *key; key++)
        if (!is_option(*key))
            return FAIL(error, PROBLEM_INVALID,
                        "%s: there is no setting \"%s\". \"etape serve --help\" lists them.", path,
                        *key);
    return true;
}

static char *look_up(const Option *option, GKeyFile *file)
{
    g_autofree char *upper = g_strdelimit(g_ascii_strup(option->name, -1), "-", '_');
    g_autofree char *variable = g_strconcat("ETAPE_", upper, nullptr);
    if (g_getenv(variable) && *g_getenv(variable))
        return g_strdup(g_getenv(variable));
    g_autofree char *value = g_key_file_get_value(file, GROUP, option->name, nullptr);
    if (!value)
        return nullptr;
    /* GLib leaves a comment at the end of a line in the value. */
    g_auto(GStrv) parts = g_regex_split_simple("\\s+#|\\s+$", value, 0, 0);
    return parts[0] && *parts[0] ? g_strdup(parts[0]) : nullptr;
}

static bool fill_gap(Config *config, const Option *option, GKeyFile *file, GError **error)
{
    g_autofree char *value = look_up(option, file);
    if (option->value) {
        char **field = G_STRUCT_MEMBER_P(config, option->offset);
        if (!*field)
            *field = g_steal_pointer(&value);
        return true;
    }
    if (!value || g_strv_contains((const char *[]){"false", "no", "0", nullptr}, value))
        return true;
    if (!g_strv_contains((const char *[]){"true", "yes", "1", nullptr}, value))
        return FAIL(error, PROBLEM_INVALID, "%s must be true or false, not \"%s\".", option->name,
                    value);
    G_STRUCT_MEMBER(gboolean, config, option->offset) = true;
    return true;
}

static bool check_public_url(char *url, GError **error)
{
    if (!url)
        return true;
    while (g_str_has_suffix(url, "/"))
        url[strlen(url) - 1] = '\0';
    if (g_regex_match_simple("^https?://[][A-Za-z0-9.:-]+$", url, G_REGEX_DOLLAR_ENDONLY, 0))
        return true;
    return FAIL(error, PROBLEM_INVALID,
                "The public URL must be a scheme and a host with no path, such as "
                "https://etape.example.org.");
}

/* `count` is how many of the options the command takes. The file may hold them all. */
static bool read_settings(Config *config, int count, const char *operand, const char *summary,
                          int *argc, char ***argv, GError **error)
{
    g_autofree char *path = nullptr;
    GOptionEntry entries[OPTIONS + 2] = {
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &path, "A file of \"name = value\" lines", "FILE"}};
    for (int i = 0; i < count; i++)
        entries[i + 1] =
            (GOptionEntry){options[i].name,
                           0,
                           0,
                           options[i].value ? G_OPTION_ARG_FILENAME : G_OPTION_ARG_NONE,
                           G_STRUCT_MEMBER_P(config, options[i].offset),
                           options[i].help,
                           options[i].value};
    if (!command_parse(argc, argv, operand, summary, entries, *operand != '\0', error))
        return false;
    const char *named = path ? path : g_getenv("ETAPE_CONFIG");
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (named && !load_file(file, named, error))
        return false;
    for (const Option *option = options; option < options + count; option++)
        if (!fill_gap(config, option, file, error))
            return false;
    return true;
}

const char *config_read_storage(Config *config, const char *summary, int argc, char **argv,
                                GError **error)
{
    return read_settings(config, STORAGE_OPTIONS, "FILE", summary, &argc, &argv, error) ? argv[1]
                                                                                        : nullptr;
}

bool config_read(Config *config, int argc, char **argv, GError **error)
{
    if (!read_settings(config, OPTIONS, "",
                       "Runs the server. Each option can also be a variable, such as "
                       "ETAPE_PUBLIC_URL,\nor a line of the config file.",
                       &argc, &argv, error))
        return false;
    if (config->mail_from && !text_is_email(config->mail_from))
        return FAIL(error, PROBLEM_INVALID,
                    "--mail-from needs one bare address, such as etape@example.org.");
    return check_public_url(config->public_url, error);
}
