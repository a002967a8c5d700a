#include "server/http/exchange.h"

#include "rules/core/words.h"
#include "server/base/json_out.h"
#include "server/base/text.h"
#include "server/http/pages.h"

#include <microhttpd.h>

#define RETRY_SECONDS "5"

const char *exchange_header(const Exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *exchange_query(const Exchange *exchange, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, name);
    return value && g_utf8_validate(value, -1, nullptr) ? value : nullptr;
}

const char *exchange_form(const Exchange *exchange, const char *name)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(exchange->body, &size);
    g_autoptr(GHashTable) fields =
        g_uri_parse_params(data, (gssize)size, "&", G_URI_PARAMS_WWW_FORM, nullptr);
    return fields ? arena_text(exchange->arena, g_hash_table_lookup(fields, name)) : nullptr;
}

json_t *exchange_json(const Exchange *exchange, GError **error)
{
    return text_parse_json(exchange->body, "The request's body", error);
}

json_t *exchange_optional_json(const Exchange *exchange, GError **error)
{
    return g_bytes_get_size(exchange->body) ? exchange_json(exchange, error) : json_object();
}

const char *exchange_token(const Exchange *exchange)
{
    static const char scheme[] = "Bearer ";
    const char *header = exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header)
        return nullptr;
    if (g_ascii_strncasecmp(header, scheme, strlen(scheme)) != 0)
        return "";
    return g_strstrip((char *)arena_text(exchange->arena, header + strlen(scheme)));
}

bool exchange_number(const Exchange *exchange, int argument, int *number, GError **error)
{
    const char *text = exchange->arguments[argument];
    if (!words_read_number(text, 0, G_MAXINT, number))
        return FAIL(error, PROBLEM_NOT_FOUND, "The address has \"%s\" where a number belongs.",
                    text);
    return true;
}

void exchange_add_header(Exchange *exchange, const char *name, const char *value)
{
    g_ptr_array_add(exchange->headers, (char *)name);
    g_ptr_array_add(exchange->headers, (char *)arena_text(exchange->arena, value));
}

bool exchange_reply(Exchange *exchange, unsigned status, const char *type, GBytes *bytes)
{
    exchange->status = status;
    exchange->type = type;
    exchange->answer = bytes;
    return bytes;
}

bool exchange_reply_text(Exchange *exchange, unsigned status, char *text)
{
    return text && exchange_reply(exchange, status, TYPE_TEXT, text_to_bytes(text));
}

bool exchange_reply_json(Exchange *exchange, unsigned status, json_t *json)
{
    g_autoptr(json_t) owned = json;
    return owned && exchange_reply(exchange, status, TYPE_JSON, json_out_bytes(owned));
}

bool exchange_redirect(Exchange *exchange, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    exchange_add_header(exchange, MHD_HTTP_HEADER_LOCATION, path);
    return exchange_reply_text(exchange, MHD_HTTP_SEE_OTHER, path);
}

bool exchange_wants_text(const Exchange *exchange)
{
    const char *accept = exchange_header(exchange, MHD_HTTP_HEADER_ACCEPT);
    return accept && g_str_has_prefix(accept, "text/plain");
}

bool exchange_refuse_as_busy(Exchange *exchange, GError **error)
{
    exchange_add_header(exchange, MHD_HTTP_HEADER_RETRY_AFTER, RETRY_SECONDS);
    return FAIL(error, PROBLEM_TOO_MANY,
                "The server is busy. Send the same request again shortly.");
}

void exchange_reply_problem(Exchange *exchange, const GError *error)
{
    Problem problem = problem_of(error);
    const char *detail = error->message;
    if (problem == PROBLEM_INTERNAL)
        detail = "The server failed. The cause is in its log, under this answer's X-Request-Id.";
    if (problem == PROBLEM_UNAVAILABLE) {
        detail = "The database is not answering. Send the same request again shortly.";
        exchange_add_header(exchange, MHD_HTTP_HEADER_RETRY_AFTER, RETRY_SECONDS);
    }
    if (problem == PROBLEM_UNAUTHENTICATED)
        exchange_add_header(exchange, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");

    if (exchange->for_a_person) {
        pages_reply_problem(exchange, problem, detail);
        return;
    }
    if (exchange_wants_text(exchange)) {
        exchange_reply_text(exchange, problem, g_strconcat(detail, "\n", nullptr));
        return;
    }
    exchange_reply_json(exchange, problem,
                        json_pack("{ss ss si ss}", "type", "about:blank", "title",
                                  MHD_get_reason_phrase_for(problem), "status", problem, "detail",
                                  detail));
    exchange->type = "application/problem+json";
}
