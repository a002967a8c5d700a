#include "server/http/server.h"

#include "server/http/routes.h"

#include <microhttpd.h>

enum { CONNECTIONS_MAX = 4096, IDLE_SECONDS = 30, STACK_BYTES = 1024 * 1024, DRAIN_SECONDS = 5 };

/* How much of a body that has been refused is read and dropped, so that its sender hears why. */
enum { DISCARD_BYTES_MAX = 64 * 1024 * 1024 };

enum { COMPRESS_BYTES_MIN = 1400 };

/* Sent with every answer. Nothing inline runs, nothing loads from elsewhere, and nothing frames us.
 */
static const char *const safeguards[][2] = {
    {"Content-Security-Policy",
     ("default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
      "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

struct HttpServer {
    Service *service;
    struct MHD_Daemon *daemon;
    int in_hand; /* atomic */
};

typedef struct {
    Exchange exchange;
    const HttpRoute *route;
    GByteArray *body;
    size_t received;
    GError *refusal;
} Upload;

GSocket *http_listen(const char *address, GError **error)
{
    g_autoptr(GSocketConnectable) name = g_network_address_parse(address, 0, NULL);
    if (!name || !strchr(address, ':'))
        return FAIL_NULL(error, PROBLEM_INVALID, "\"%s\" is not HOST:PORT, such as 127.0.0.1:8080.",
                         address);
    GNetworkAddress *parts = G_NETWORK_ADDRESS(name);
    const char *host = g_network_address_get_hostname(parts);
    g_autoptr(GInetAddress) ip =
        g_inet_address_new_from_string(g_str_equal(host, "localhost") ? "127.0.0.1" : host);
    if (!ip)
        return FAIL_NULL(
            error, PROBLEM_INVALID,
            "Cannot listen on \"%s\". Give localhost or an IP address, such as 0.0.0.0.", host);
    g_autoptr(GSocketAddress) endpoint =
        g_inet_socket_address_new(ip, g_network_address_get_port(parts));
    g_autoptr(GSocket) socket = g_socket_new(g_inet_address_get_family(ip), G_SOCKET_TYPE_STREAM,
                                             G_SOCKET_PROTOCOL_TCP, error);
    if (!socket)
        return NULL;
    g_socket_set_listen_backlog(socket, CONNECTIONS_MAX);
    if (g_socket_bind(socket, endpoint, true, error) && g_socket_listen(socket, error))
        return g_steal_pointer(&socket);
    g_prefix_error(error, "Choose another address with --listen. ");
    return NULL;
}

char *http_local_url(GSocket *socket)
{
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    GInetSocketAddress *endpoint = G_INET_SOCKET_ADDRESS(bound);
    GInetAddress *ip = g_inet_socket_address_get_address(endpoint);
    g_autofree char *host =
        g_inet_address_get_is_any(ip) ? g_strdup("localhost") : g_inet_address_to_string(ip);
    return g_uri_join(G_URI_FLAGS_NONE, "http", NULL, host,
                      g_inet_socket_address_get_port(endpoint), "", NULL, NULL);
}

static void release_bytes(void *bytes)
{
    g_bytes_unref(bytes);
}

static void compress_if_worthwhile(Exchange *exchange)
{
    const char *accepted = exchange_header(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    if (g_bytes_get_size(exchange->answer) < COMPRESS_BYTES_MIN)
        return;
    exchange_add_header(exchange, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    if (!accepted || !strstr(accepted, "gzip") || strstr(accepted, "gzip;q=0"))
        return;
    g_autoptr(GBytes) plain = exchange->answer;
    exchange->answer = text_gzip(plain);
    exchange_add_header(exchange, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
}

static enum MHD_Result send_answer(Exchange *exchange)
{
    compress_if_worthwhile(exchange);
    size_t size = 0;
    const void *data = g_bytes_get_data(exchange->answer, &size);
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        size, (void *)data, release_bytes, g_steal_pointer(&exchange->answer));
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, exchange->type);
    for (size_t i = 0; i < G_N_ELEMENTS(safeguards); i++)
        MHD_add_response_header(response, safeguards[i][0], safeguards[i][1]);
    for (guint i = 0; i < exchange->headers->len; i += 2)
        MHD_add_response_header(response, exchange->headers->pdata[i],
                                exchange->headers->pdata[i + 1]);
    if (!MHD_get_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL))
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    enum MHD_Result result = MHD_queue_response(exchange->connection, exchange->status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result finish(Upload *upload)
{
    Exchange *exchange = &upload->exchange;
    exchange->body = g_byte_array_free_to_bytes(g_steal_pointer(&upload->body));
    if (upload->refusal || !routes_run(upload->route, exchange, &upload->refusal))
        exchange_reply_problem(exchange, upload->refusal);
    return send_answer(exchange);
}

static void check_size(Upload *upload, guint64 size)
{
    const BodyLimit *limit = upload->refusal ? NULL : routes_limit(upload->route);
    if (limit && size > limit->bytes)
        problem_set(&upload->refusal, PROBLEM_TOO_LARGE, "%s", limit->words);
}

/* Only now, or once the whole body is in, can an answer be queued. */
static enum MHD_Result begin(Upload *upload, const char *method, const char *path)
{
    Exchange *exchange = &upload->exchange;
    const char *declared = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    guint64 size = declared ? g_ascii_strtoull(declared, NULL, 10) : 0;
    exchange->for_a_person = !g_str_has_prefix(path, "/api/") && !g_str_equal(path, "/healthz");
    upload->route = routes_find(exchange, method, path, &upload->refusal);
    check_size(upload, size);
    return upload->refusal && size > 0 ? finish(upload) : MHD_YES;
}

static Upload *upload_new(HttpServer *server, struct MHD_Connection *connection)
{
    Arena *arena = arena_new();
    Upload *upload = ARENA_NEW(arena, Upload, 1);
    upload->exchange = (Exchange){server->service, connection, arena, .headers = arena_list(arena)};
    upload->body = g_byte_array_new();
    g_atomic_int_inc(&server->in_hand);
    return upload;
}

static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version G_GNUC_UNUSED,
                                  const char *data, size_t *size, void **state)
{
    if (!*state)
        return begin(*state = upload_new(server, connection), method, path);
    Upload *upload = *state;
    if (!upload->body)
        return MHD_NO;
    if (*size == 0)
        return finish(upload);
    upload->received += *size;
    check_size(upload, upload->received);
    if (!upload->refusal)
        g_byte_array_append(upload->body, (const guint8 *)data, *size);
    *size = 0;
    return upload->received > DISCARD_BYTES_MAX ? MHD_NO : MHD_YES;
}

static void on_completion(void *context, struct MHD_Connection *connection G_GNUC_UNUSED,
                          void **state, enum MHD_RequestTerminationCode why G_GNUC_UNUSED)
{
    HttpServer *server = context;
    Upload *upload = g_steal_pointer(state);
    if (!upload)
        return;
    g_clear_pointer(&upload->body, g_byte_array_unref);
    g_clear_pointer(&upload->exchange.body, g_bytes_unref);
    g_clear_error(&upload->refusal);
    arena_unref(upload->exchange.arena);
    g_atomic_int_add(&server->in_hand, -1);
}

/* A NUL would cut the path short and so name something else. It is made invalid UTF-8 instead. */
static size_t unescape(void *context G_GNUC_UNUSED, struct MHD_Connection *connection G_GNUC_UNUSED,
                       char *text)
{
    size_t length = MHD_http_unescape(text);
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\0')
            text[i] = '\xFF';
    return length;
}

HttpServer *http_start(Service *service, GSocket *socket, GError **error)
{
    g_autofree HttpServer *server = g_new0(HttpServer, 1);
    server->service = service;
    /* clang-format off */
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        on_request, server,
        MHD_OPTION_LISTEN_SOCKET, g_socket_get_fd(socket),
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, server,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL,
        MHD_OPTION_CONNECTION_LIMIT, CONNECTIONS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES,
        MHD_OPTION_END);
    /* clang-format on */
    if (!server->daemon)
        return FAIL_NULL(error, PROBLEM_INTERNAL, "The HTTP server did not start.");
    return g_steal_pointer(&server);
}

void http_stop(HttpServer *server)
{
    MHD_quiesce_daemon(server->daemon);
    gint64 give_up = g_get_monotonic_time() + DRAIN_SECONDS * G_TIME_SPAN_SECOND;
    while (g_atomic_int_get(&server->in_hand) > 0 && g_get_monotonic_time() < give_up)
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    MHD_stop_daemon(server->daemon);
    g_free(server);
}
