/* `etape mail-in`: a mail server's pipe. Its exit status tells the server what became of the
 * message. */
#include "server/base/text.h"
#include "server/cli/commands.h"
#include "server/mail/letter.h"

#include <curl/curl.h>
#include <sysexits.h>

enum { TRANSFER_SECONDS = 120 };

static bool post(const char *url, const char *token, const char *recipient, GBytes *message,
                 GError **error)
{
    g_autofree char *escaped = g_uri_escape_string(recipient ? recipient : "", NULL, false);
    g_autofree char *address =
        g_strdup_printf("%.*s/api/v1/mail?recipient=%s",
                        (int)strlen(url) - g_str_has_suffix(url, "/"), url, escaped);
    g_autoptr(GString) answer = g_string_new(NULL);
    struct curl_slist *headers = curl_slist_append(
        curl_slist_append(NULL, "Content-Type: message/rfc822"), "Accept: text/plain");
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, address);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TRANSFER_SECONDS);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)g_bytes_get_size(message));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS,
                     g_bytes_get_size(message) ? g_bytes_get_data(message, NULL) : "");
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, text_collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    long status = 0;
    CURLcode code = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    if (code == CURLE_OK && status / 100 == 2)
        return true;
    return FAIL(error, PROBLEM_UNAVAILABLE, "%s did not take the mail: %.300s", url,
                code == CURLE_OK ? g_strchomp(answer->str) : curl_easy_strerror(code));
}

static bool hand_over(int argc, char **argv, GError **error)
{
    g_autofree char *url = NULL;
    g_autofree char *token_file = NULL;
    g_autofree char *recipient = NULL;
    const GOptionEntry entries[] = {
        {"url", 0, 0, G_OPTION_ARG_FILENAME, &url, "The daemon, such as http://127.0.0.1:8080",
         "URL"},
        {"token-file", 0, 0, G_OPTION_ARG_FILENAME, &token_file, "A copy of its gateway.token",
         "FILE"},
        {"recipient", 0, 0, G_OPTION_ARG_FILENAME, &recipient, "The envelope's recipient",
         "ADDRESS"},
        G_OPTION_ENTRY_NULL,
    };
    if (!command_parse(&argc, &argv, "", "Gives the message on standard input to the daemon.",
                       entries, 0, error))
        return false;
    if (!url || !token_file)
        return FAIL(error, PROBLEM_INVALID, "Give both --url and --token-file.");
    g_autofree char *token = text_read_file(token_file, error);
    g_autoptr(GBytes) message =
        token ? command_read_input(MAIL_BYTES_MAX, "The limit for a mail is 10 MB.", error) : NULL;
    return message && post(url, g_strstrip(token), recipient, message, error);
}

/* Whatever the operator can mend must leave the message in the mail server's queue. */
bool command_mail_in(int argc, char **argv, GError **error)
{
    if (hand_over(argc, argv, error))
        return true;
    (*error)->code = problem_of(*error) == PROBLEM_TOO_LARGE ? EX_DATAERR : EX_TEMPFAIL;
    (*error)->domain = EXIT_STATUS;
    return false;
}
