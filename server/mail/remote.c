#include "server/mail/remote.h"

#include <gio/gio.h>

enum { CONNECT_SECONDS = 20, TRANSFER_SECONDS = 90, REPLY_BYTES_MAX = 300 };

static bool is_loopback(const char *host)
{
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    return address ? g_inet_address_get_is_loopback(address)
                   : g_ascii_strcasecmp(host, "localhost") == 0;
}

static size_t note_reply(const char *line, size_t size, size_t count, void *context)
{
    Remote *remote = context;
    if (size * count > 4 && (line[0] == '4' || line[0] == '5') && g_ascii_isdigit(line[2]) &&
        line[3] == ' ') {
        g_free(remote->reply);
        remote->reply =
            g_strchomp(g_utf8_make_valid(line, (gssize)MIN(size * count, REPLY_BYTES_MAX)));
    }
    return size * count;
}

static int check_abandoned(void *context, curl_off_t, curl_off_t, curl_off_t, curl_off_t sent)
{
    /* A message that is partly sent is finished, so that it is not sent twice. */
    return g_atomic_int_get(&((Remote *)context)->abandoned) && sent == 0;
}

static void configure(Remote *remote, GUri *uri, const char *authorities)
{
    CURL *curl = remote->curl;
    curl_easy_setopt(curl, CURLOPT_URL, remote->url);
    curl_easy_setopt(curl, CURLOPT_USERNAME, g_uri_get_user(uri));
    curl_easy_setopt(curl, CURLOPT_PASSWORD, g_uri_get_password(uri));
    /* Naming an authority is asking for TLS, even of a server on this machine. */
    bool trusted = is_loopback(g_uri_get_host(uri)) && !authorities;
    curl_easy_setopt(curl, CURLOPT_USE_SSL, trusted ? (long)CURLUSESSL_NONE : (long)CURLUSESSL_ALL);
    if (authorities) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, authorities);
        /* Or the system's folder of authorities would be trusted as well. */
        curl_easy_setopt(curl, CURLOPT_CAPATH, (const char *)nullptr);
    }
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TRANSFER_SECONDS);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, remote->failure);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, note_reply);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, remote);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, check_abandoned);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, remote);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

Remote *remote_open(const char *scheme, const char *url, const char *authorities, GError **error)
{
    g_autoptr(GUri) uri =
        g_uri_parse(url, G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_ENCODED_PATH, nullptr);
    g_autofree char *secure = g_strconcat(scheme, "s", nullptr);
    if (!uri || !g_uri_get_host(uri) || !*g_uri_get_host(uri) || strchr(g_uri_get_host(uri), '@') ||
        !g_strv_contains((const char *[]){scheme, secure, nullptr}, g_uri_get_scheme(uri)))
        return FAIL_NULL(
            error, PROBLEM_INVALID,
            "--%s needs a URL such as %ss://user:password@mail.example.org. In the user and the "
            "password, write @ as %%40.",
            scheme, scheme);
    Remote *remote = g_new0(Remote, 1);
    remote->curl = curl_easy_init();
    remote->url = g_uri_to_string_partial(uri, G_URI_HIDE_PASSWORD);
    configure(remote, uri, authorities);
    return remote;
}

void remote_close(Remote *remote)
{
    curl_easy_cleanup(remote->curl);
    g_free(remote->url);
    g_free(remote->reply);
    g_free(remote);
}

bool remote_perform(Remote *remote, CURLcode *code, GError **error)
{
    g_clear_pointer(&remote->reply, g_free);
    *remote->failure = '\0';
    *code = curl_easy_perform(remote->curl);
    if (*code == CURLE_OK)
        return true;
    g_autofree char *cause =
        g_utf8_make_valid(*remote->failure ? remote->failure : curl_easy_strerror(*code), -1);
    return FAIL(error, PROBLEM_UNAVAILABLE, "%s", remote->reply ? remote->reply : cause);
}
