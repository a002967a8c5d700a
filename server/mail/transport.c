#include "server/mail/transport.h"

#include <glib/gstdio.h>

enum { FIRST_PERMANENT_CODE = 500 };

static Sending write_to_maildir(const char *maildir, GBytes *message, GError **error)
{
    static const char *const subfolders[] = {"cur", "new", "tmp"};
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name =
        g_strdup_printf("%" G_GINT64_FORMAT ".%s.etape", g_get_real_time(), unique);
    for (size_t i = 0; i < G_N_ELEMENTS(subfolders); i++) {
        g_autofree char *subfolder = g_build_filename(maildir, subfolders[i], nullptr);
        g_mkdir_with_parents(subfolder, 0700);
    }
    g_autofree char *draft = g_build_filename(maildir, "tmp", name, nullptr);
    g_autofree char *delivered = g_build_filename(maildir, "new", name, nullptr);
    /* A Maildir's files have the line ends of the machine. */
    g_autofree char *text =
        g_strndup(g_bytes_get_data(message, nullptr), g_bytes_get_size(message));
    g_auto(GStrv) lines = g_strsplit(text, "\r\n", -1);
    g_autofree char *local = g_strjoinv("\n", lines);
    if (!g_file_set_contents_full(draft, local, -1, G_FILE_SET_CONTENTS_DURABLE, 0600, error)) {
        g_unlink(draft);
        return SENDING_DOWN;
    }
    if (g_rename(draft, delivered) == 0)
        return SENDING_DONE;
    problem_set(error, PROBLEM_UNAVAILABLE, "Cannot write %s: %s.", delivered, g_strerror(errno));
    return SENDING_DOWN;
}

/* Only a 5xx for the recipient or the message is final. One for us or our sign-in is the operator's
 * to mend. */
static Sending judge_failure(const Remote *relay, CURLcode code)
{
    int reply = relay->reply ? (int)g_ascii_strtoll(relay->reply, nullptr, 10) : 0;
    bool about_us = reply == 530 || reply == 535 || g_str_has_prefix(relay->failure, "MAIL failed");
    if (about_us || reply == 0 || (code != CURLE_SEND_ERROR && code != CURLE_WEIRD_SERVER_REPLY) ||
        strstr(relay->failure, "unexpected smtp-server"))
        return SENDING_DOWN;
    return reply >= FIRST_PERMANENT_CODE ? SENDING_REFUSED : SENDING_DEFERRED;
}

Sending transport_send(const Transport *transport, const char *from, const char *to,
                       GBytes *message, GError **error)
{
    if (!transport->relay)
        return write_to_maildir(transport->maildir, message, error);
    CURL *curl = transport->relay->curl;
    struct curl_slist *recipients = curl_slist_append(nullptr, to);
    FILE *source =
        fmemopen((void *)g_bytes_get_data(message, nullptr), g_bytes_get_size(message), "r");
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, from);
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_READDATA, source);
    CURLcode code = CURLE_OK;
    bool sent = remote_perform(transport->relay, &code, error);
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, nullptr);
    curl_slist_free_all(recipients);
    fclose(source);
    return sent ? SENDING_DONE : judge_failure(transport->relay, code);
}
