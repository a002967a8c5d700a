#include "server/http/listen.h"

#include "server/base/problem.h"

enum { BACKLOG = 4096 };

GSocket *http_listen(const char *address, GError **error)
{
    g_autoptr(GSocketConnectable) name = g_network_address_parse(address, 0, nullptr);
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
        return nullptr;
    g_socket_set_listen_backlog(socket, BACKLOG);
    if (g_socket_bind(socket, endpoint, true, error) && g_socket_listen(socket, error))
        return g_steal_pointer(&socket);
    g_prefix_error(error, "Choose another address with --listen. ");
    return nullptr;
}

char *http_local_url(GSocket *socket)
{
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, nullptr);
    GInetSocketAddress *endpoint = G_INET_SOCKET_ADDRESS(bound);
    GInetAddress *ip = g_inet_socket_address_get_address(endpoint);
    g_autofree char *host =
        g_inet_address_get_is_any(ip) ? g_strdup("localhost") : g_inet_address_to_string(ip);
    return g_uri_join(G_URI_FLAGS_NONE, "http", nullptr, host,
                      g_inet_socket_address_get_port(endpoint), "", nullptr, nullptr);
}
