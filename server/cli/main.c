/* The `etape` program: finds the subcommand, and reports its failure. */
#include "server/base/log.h"
#include "server/base/text.h"
#include "server/cli/commands.h"

#include <curl/curl.h>
#include <libxml/parser.h>
#include <locale.h>
#include <sodium.h>

enum { EXIT_USAGE = 2 };

/* Read by jemalloc. Without a thread of its own, it gives nothing back while the daemon is idle. */
// NOLINTNEXTLINE(misc-use-internal-linkage)
const char *malloc_conf = "background_thread:true,max_background_threads:1,dirty_decay_ms:3000";

static const struct {
    const char *name;
    bool (*run)(int argc, char **argv, GError **error);
    const char *summary;
} commands[] = {
    {"serve", command_serve, "run the campaign server"},
    {"backup", command_backup, "write the server's campaigns, keys and tokens to a file"},
    {"restore", command_restore, "make a server from such a file"},
    {"campaign", command_campaign, "create and run a campaign, as its GM"},
    {"verify", command_verify, "check a campaign's archive"},
    {"simulate", command_simulate, "have caretakers play a scenario many times"},
    {"scenario", command_scenario, "check a scenario, or print it as one JSON document"},
    {"sign", command_sign, "sign an order sheet, for pasting into a mail"},
    {"mail-in", command_mail_in, "give one mail to the server, from a mail server's pipe"},
};

bool command_parse(int *argc, char ***argv, const char *usage, const char *summary,
                   const GOptionEntry *entries, int operands, GError **error)
{
    g_autofree char *name = g_strconcat("etape ", (*argv)[0], nullptr);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, summary);
    if (entries)
        g_option_context_add_main_entries(context, entries, nullptr);
    if (!g_option_context_parse(context, argc, argv, error))
        return false;
    if (operands == ANY_OPERANDS)
        return true;
    if (*argc != operands + 1)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "Usage: %s [OPTION...] %s", name,
                    usage);
    return *argc == operands + 1;
}

static GBytes *read_all(FILE *stream, const char *name, size_t limit, const char *refusal,
                        GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 chunk[BUFSIZ];
    while (!feof(stream) && !ferror(stream) && bytes->len <= limit)
        g_byte_array_append(bytes, chunk, fread(chunk, 1, sizeof chunk, stream));
    if (ferror(stream))
        return FAIL_NULL(error, PROBLEM_UNAVAILABLE, "Cannot read %s: %s.", name,
                         g_strerror(errno));
    if (bytes->len > limit)
        return FAIL_NULL(error, PROBLEM_TOO_LARGE, "%s", refusal);
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

GBytes *command_read_input(size_t limit, const char *refusal, GError **error)
{
    return read_all(stdin, "standard input", limit, refusal, error);
}

GBytes *command_read_file(const char *path, size_t limit, const char *refusal, GError **error)
{
    if (g_str_equal(path, "-"))
        return command_read_input(limit, refusal, error);
    FILE *stream = fopen(path, "re");
    if (!stream)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "Cannot read %s: %s.", path, g_strerror(errno));
    GBytes *bytes = read_all(stream, path, limit, refusal, error);
    fclose(stream);
    return bytes;
}

static void print_usage(FILE *to)
{
    fputs("Usage: etape COMMAND [OPTION...]\n\nA play-by-email campaign server.\n\n", to);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(to, "  %-10s %s\n", commands[i].name, commands[i].summary);
    fputs("\n\"etape COMMAND --help\" lists a command's options.\n", to);
}

static int run(int argc, char **argv)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(argv[0], commands[i].name))
            continue;
        g_autoptr(GError) error = nullptr;
        if (commands[i].run(argc, argv, &error))
            return EXIT_SUCCESS;
        fprintf(stderr, "etape: %s\n", error->message);
        if (error->domain == EXIT_STATUS)
            return error->code;
        return error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILURE;
    }
    fprintf(stderr, "etape: there is no command \"%s\".\n", argv[0]);
    print_usage(stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    /* All text is UTF-8 and English, whatever the environment's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    log_init();
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", nullptr}, argv[1])) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (g_str_equal(argv[1], "--version"))
        return puts("etape " ETAPE_VERSION) < 0;
    if (sodium_init() < 0 || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        g_error("A library did not start.");
    xmlInitParser();
    text_init();
    return run(argc - 1, argv + 1);
}
