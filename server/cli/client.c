#include "server/cli/client.h"

#include "server/base/text.h"

#include <curl/curl.h>

enum { SILENT_SECONDS = 120 };

char *client_send(Request request, GError **error)
{
    g_autofree char *address = g_strdup_printf(
        "%.*s/api/v1/%s", (int)strlen(request.url) - g_str_has_suffix(request.url, "/"),
        request.url, request.path);
    g_autoptr(GString) answer = g_string_new(nullptr);
    struct curl_slist *headers =
        curl_slist_append(curl_slist_append(nullptr, "Content-Type:"), "Accept: text/plain");
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, address);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)SILENT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)SILENT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.token);
    if (request.body) {
        size_t size = g_bytes_get_size(request.body);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS,
                         size ? g_bytes_get_data(request.body, nullptr) : "");
    }
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, text_collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    long status = 0;
    CURLcode code = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    if (code != CURLE_OK)
        return FAIL_NULL(error, PROBLEM_UNAVAILABLE, "%s did not answer: %s.", request.url,
                         curl_easy_strerror(code));
    if (status / 100 != 2)
        return FAIL_NULL(error, PROBLEM_UNAVAILABLE, "%.8000s", g_strchomp(answer->str));
    return g_string_free(g_steal_pointer(&answer), false);
}
