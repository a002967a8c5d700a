#include "server/http/server.h"

#include "server/base/log.h"
#include "server/http/porter.h"
#include "server/http/request_log.h"
#include "server/http/routes.h"

#include <microhttpd.h>
#include <poll.h>
#include <sys/resource.h>

enum { CONNECTIONS_MAX = 4096, IDLE_SECONDS = 30, STACK_BYTES = 1024 * 1024, DRAIN_SECONDS = 5 };

/* Files that are kept for the database and mail, and requests that one sender may have in hand. */
enum { FILES_KEPT = 64, REQUESTS_A_SENDER = 6 };

/* How much of a body that has been refused is read and dropped, so that its sender hears why. */
enum { DISCARD_BYTES_MAX = 64 * 1024 * 1024, LINGER_MILLISECONDS = 2000 };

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
    Porter *porter;
    Lanes *lanes;
    int in_hand; /* atomic */
};

typedef struct {
    Exchange exchange;
    HttpServer *server;
    Caller *caller;
    RequestId id;
    const HttpRoute *route;
    GByteArray *body;
    size_t discarded;
    bool cut_short; /* it was answered before its body came */
    GError *refusal;
} Upload;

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
    gint64 start = g_get_monotonic_time();
    caller_attend(upload->caller);
    log_set_request(upload->id.text);
    exchange->body = g_byte_array_free_to_bytes(g_steal_pointer(&upload->body));
    if (upload->refusal ||
        !routes_run(upload->route, exchange, upload->server->lanes, &upload->refusal))
        exchange_reply_problem(exchange, upload->refusal);
    g_clear_pointer(&exchange->body, g_bytes_unref);
    exchange_add_header(exchange, "X-Request-Id", upload->id.text);
    compress_if_worthwhile(exchange);

    gint64 end = g_get_monotonic_time();
    request_log(exchange, upload->route, upload->refusal, end - start);
    log_set_request(nullptr);
    /* An answer is sent even if there is no room for it: what it says has been done. */
    caller_hold(upload->caller, g_bytes_get_size(exchange->answer));
    caller_await(upload->caller, end);
    return send_answer(exchange);
}

static void check_size(Upload *upload, guint64 size)
{
    const BodyLimit *limit = upload->refusal ? nullptr : routes_limit(upload->route);
    if (limit && size > limit->bytes)
        problem_set(&upload->refusal, PROBLEM_TOO_LARGE, "%s", limit->words);
}

/* Only now, or once the whole body is in, can an answer be queued. */
static enum MHD_Result begin(Upload *upload, const char *method, const char *path)
{
    Exchange *exchange = &upload->exchange;
    const char *declared = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    guint64 size = declared ? g_ascii_strtoull(declared, nullptr, 10) : 0;
    exchange->for_a_person = !g_str_has_prefix(path, "/api/") && !g_str_equal(path, "/healthz") &&
                             !g_str_equal(path, "/metrics");
    upload->route = routes_find(exchange, method, path, &upload->refusal);
    if (upload->route && routes_admit(upload->route, exchange, &upload->refusal))
        check_size(upload, size);
    upload->cut_short = upload->refusal && size > 0;
    return upload->cut_short ? finish(upload) : MHD_YES;
}

/* Returns whether to read on. */
static bool take_part(Upload *upload, const char *data, size_t size)
{
    size_t total = upload->body->len + size;
    check_size(upload, total);
    if (!upload->refusal && !caller_hold(upload->caller, total))
        exchange_refuse_as_busy(&upload->exchange, &upload->refusal);
    if (!upload->refusal)
        return g_byte_array_append(upload->body, (const guint8 *)data, size);
    upload->discarded += size;
    return upload->discarded <= DISCARD_BYTES_MAX;
}

static Upload *upload_new(HttpServer *server, struct MHD_Connection *connection)
{
    Arena *arena = arena_new();
    Upload *upload = ARENA_NEW(arena, Upload, 1);
    *upload = (Upload){
        .exchange = {server->service, connection, arena, .headers = arena_list(arena)},
        .server = server,
        .caller =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context,
        .id = request_id_new(),
        .body = g_byte_array_new(),
    };
    caller_await(upload->caller, g_get_monotonic_time());
    g_atomic_int_inc(&server->in_hand);
    return upload;
}

static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *, const char *data, size_t *size,
                                  void **state)
{
    if (!*state)
        return begin(*state = upload_new(server, connection), method, path);
    Upload *upload = *state;
    if (!upload->body)
        return MHD_NO;
    if (*size == 0)
        return finish(upload);
    bool more = take_part(upload, data, *size);
    *size = 0;
    return more ? MHD_YES : MHD_NO;
}

static int socket_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

/* Closing on unread bytes resets the connection, and a client that is still sending would never
 * read its refusal (RFC 9112, 9.6). */
static void linger(int socket)
{
    struct pollfd input = {.fd = socket, .events = POLLIN};
    char part[BUFSIZ];
    ssize_t size = 1;
    shutdown(socket, SHUT_WR);
    for (ssize_t total = 0;
         size > 0 && total <= DISCARD_BYTES_MAX && poll(&input, 1, LINGER_MILLISECONDS) > 0;
         total += size)
        size = recv(socket, part, sizeof part, 0);
}

static void on_completion(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode why)
{
    HttpServer *server = context;
    Upload *upload = g_steal_pointer(state);
    if (!upload)
        return;
    g_atomic_int_add(&server->in_hand, -1);
    if (upload->cut_short && why == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        linger(socket_of(connection));
    caller_hold(upload->caller, 0);
    g_clear_pointer(&upload->body, g_byte_array_unref);
    g_clear_error(&upload->refusal);
    arena_unref(upload->exchange.arena);
}

static void on_connection(void *context, struct MHD_Connection *connection, void **caller,
                          enum MHD_ConnectionNotificationCode event)
{
    HttpServer *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *caller = porter_admit(server->porter, socket_of(connection));
    else
        caller_leave(*caller);
}

/* A NUL would cut the path short and so name something else. It is made invalid UTF-8 instead. */
static size_t unescape(void *, struct MHD_Connection *, char *text)
{
    size_t length = MHD_http_unescape(text);
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\0')
            text[i] = '\xFF';
    return length;
}

static void server_free(HttpServer *server)
{
    lanes_free(server->lanes);
    porter_free(server->porter);
    g_free(server);
}

HttpServer *http_start(Service *service, GSocket *socket, GError **error)
{
    struct rlimit files = {};
    getrlimit(RLIMIT_NOFILE, &files);
    unsigned connections =
        CLAMP(files.rlim_cur, 2UL * FILES_KEPT, CONNECTIONS_MAX + FILES_KEPT) - FILES_KEPT;
    HttpServer *server = g_new0(HttpServer, 1);
    server->service = service;
    /* The last eighth is for newcomers, while those who were dropped for them clear up. */
    server->porter = porter_new(connections - connections / 8, &service->metrics);
    server->lanes = lanes_new(G_MAXINT, REQUESTS_A_SENDER, connections / 4);
    /* clang-format off */
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr, nullptr,
        on_request, server,
        MHD_OPTION_LISTEN_SOCKET, g_socket_get_fd(socket),
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, server,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, nullptr,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES,
        MHD_OPTION_END);
    /* clang-format on */
    if (server->daemon)
        return server;
    server_free(server);
    return FAIL_NULL(error, PROBLEM_INTERNAL, "The HTTP server did not start.");
}

void http_stop(HttpServer *server)
{
    MHD_quiesce_daemon(server->daemon);
    gint64 give_up = g_get_monotonic_time() + DRAIN_SECONDS * G_TIME_SPAN_SECOND;
    while (g_atomic_int_get(&server->in_hand) > 0 && g_get_monotonic_time() < give_up)
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    MHD_stop_daemon(server->daemon);
    server_free(server);
}
