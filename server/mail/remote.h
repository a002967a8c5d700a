/* A libcurl connection to a mail server: TLS with a verified certificate, except on loopback. */
#pragma once

#include "server/base/problem.h"

#include <curl/curl.h>

typedef struct {
    CURL *curl;
    char *url;   /* without the user's password, so it can be logged */
    char *reply; /* the server's last line that was not a success */
    char failure[CURL_ERROR_SIZE];
    int abandoned; /* atomic: set it to make any transfer give up */
} Remote;

/* `scheme` is "smtp" or "imap", and the URL may add an s. `authorities` is a PEM file, or nullptr.
 */
Remote *remote_open(const char *scheme, const char *url, const char *authorities, GError **error);
void remote_close(Remote *remote);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remote, remote_close)

/* Makes the transfer that has been set up, and says in the error what the server said. */
bool remote_perform(Remote *remote, CURLcode *code, GError **error);
