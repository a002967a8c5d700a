/*
 * An Étape client on libcurl and GLib. README.md, beside it, explains the commands.
 *
 *     cc -std=c23 etape-client.c $(pkg-config --cflags --libs libcurl gio-2.0) -o etape-client
 */
#include <curl/curl.h>
#include <gio/gio.h>

static void give_up(const char *why)
{
    fprintf(stderr, "%s\n", why);
    exit(EXIT_FAILURE);
}

static const char *setting(const char *name)
{
    if (!g_getenv(name))
        give_up(g_strdup_printf("Set %s.", name));
    return g_getenv(name);
}

static GString *read_file(const char *path)
{
    g_autofree char *contents = nullptr;
    size_t size = 0;
    GError *error = nullptr;
    if (!g_file_get_contents(path, &contents, &size, &error))
        give_up(error->message);
    return g_string_new_len(contents, (gssize)size);
}

/* Runs a program with `text` as its input, and appends what it prints. */
static void run(const char *const *command, GString *text)
{
    GError *error = nullptr;
    g_autoptr(GBytes) input = g_bytes_new(text->str, text->len);
    g_autoptr(GBytes) output = nullptr;
    g_autoptr(GSubprocess) child = g_subprocess_newv(
        command, G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error);
    if (!child || !g_subprocess_communicate(child, input, nullptr, &output, nullptr, &error) ||
        !g_subprocess_wait_check(child, nullptr, &error))
        give_up(error->message);
    g_string_append_len(text, g_bytes_get_data(output, nullptr), (gssize)g_bytes_get_size(output));
}

static size_t collect(const char *bytes, size_t size, size_t count, void *answer)
{
    g_string_append_len(answer, bytes, (gssize)(size * count));
    return size * count;
}

/* GETs a path of the campaign, or POSTs a body to it. Exits with the reason if refused. */
static char *call(const char *path, const GString *body)
{
    g_autofree char *url = g_strdup_printf("%s/api/v1/campaigns/%s/%s", setting("ETAPE_URL"),
                                           setting("ETAPE_CAMPAIGN"), path);
    struct curl_slist *headers = curl_slist_append(nullptr, "Accept: text/plain");
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, setting("ETAPE_TOKEN"));
    GString *answer = g_string_new(nullptr);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    if (body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)body->len);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body->str);
    }
    long status = 0;
    CURLcode result = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    if (result != CURLE_OK)
        give_up(curl_easy_strerror(result));
    if (status / 100 != 2)
        give_up(g_strchomp(answer->str));
    return g_string_free(answer, false);
}

static bool enrol(const char *key)
{
    if (!g_file_test(key, G_FILE_TEST_EXISTS)) {
        g_autofree char *folder = g_path_get_dirname(key);
        g_autoptr(GString) nothing = g_string_new(nullptr);
        g_mkdir_with_parents(folder, 0700);
        run((const char *[]){"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key, nullptr},
            nothing);
    }
    g_autofree char *public_key = g_strconcat(key, ".pub", nullptr);
    g_autoptr(GString) line = read_file(public_key);
    g_autofree char *seat = g_uri_escape_string(setting("ETAPE_SEAT"), nullptr, false);
    g_autofree char *path = g_strdup_printf("seats/%s/keys", seat);
    g_autofree char *answer = call(path, line);
    const char *fingerprint = strstr(answer, "SHA256:");
    return fingerprint &&
           printf("Enrolled %.*s\n", (int)strcspn(fingerprint, "\""), fingerprint) >= 0;
}

static bool send_sheet(const char *key, const char *file)
{
    g_autoptr(GString) sheet = read_file(file);
    run((const char *[]){"ssh-keygen", "-q", "-Y", "sign", "-f", key, "-n", "etape-orders",
                         nullptr},
        sheet);
    g_autofree char *receipt = call("orders", sheet);
    return fputs(receipt, stdout) >= 0;
}

int main(int argc, char **argv)
{
    g_autofree char *usual_key = g_build_filename(g_get_home_dir(), ".ssh", "etape", nullptr);
    const char *key = g_getenv("ETAPE_KEY") ? g_getenv("ETAPE_KEY") : usual_key;
    if (argc == 2 && g_str_equal(argv[1], "enrol"))
        return !enrol(key);
    if (argc == 3 && g_str_equal(argv[1], "send"))
        return !send_sheet(key, argv[2]);
    if ((argc == 2 || argc == 3) && g_str_equal(argv[1], "report")) {
        g_autofree char *path = g_strdup_printf("reports/%s.txt", argc == 3 ? argv[2] : "latest");
        g_autofree char *report = call(path, nullptr);
        return fputs(report, stdout) < 0;
    }
    fprintf(stderr, "Usage: %s enrol | send FILE | report [DAY]\n", argv[0]);
    return 2;
}
