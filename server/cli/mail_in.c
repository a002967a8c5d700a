/* `etape mail-in`: a mail server's pipe. Its exit status tells the server what became of the
 * message. */
#include "server/base/text.h"
#include "server/cli/client.h"
#include "server/cli/commands.h"
#include "server/mail/letter.h"

#include <sysexits.h>

static bool post(const char *url, const char *token, const char *recipient, GBytes *message,
                 GError **error)
{
    g_autofree char *escaped = g_uri_escape_string(recipient ? recipient : "", nullptr, false);
    g_autofree char *path = g_strconcat("mail?recipient=", escaped, nullptr);
    g_autofree char *answer = client_send((Request){url, token, "POST", path, message}, error);
    g_prefix_error(error, "The daemon did not take the mail. ");
    return answer;
}

static bool hand_over(int argc, char **argv, GError **error)
{
    g_autofree char *url = nullptr;
    g_autofree char *token_file = nullptr;
    g_autofree char *recipient = nullptr;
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
        token ? command_read_input(MAIL_BYTES_MAX, "The limit for a mail is 10 MB.", error)
              : nullptr;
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
