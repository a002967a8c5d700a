#include "tests/support/wire.h"

#include "tests/suites.h"

#include <arpa/inet.h>

int wire_open(const Daemon *daemon, const char *text)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons(g_ascii_strtoull(strrchr(daemon->url, ':') + 1, nullptr, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int wire = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (wire < 0 || connect(wire, (struct sockaddr *)&address, sizeof address) != 0)
        g_error("Cannot connect: %s.", g_strerror(errno));
    wire_send(wire, text);
    return wire;
}

bool wire_send(int wire, const char *text)
{
    return send(wire, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text);
}

char *wire_finish(int wire)
{
    GString *text = g_string_new(nullptr);
    char part[BUFSIZ];
    for (ssize_t size; (size = recv(wire, part, sizeof part, 0)) > 0;)
        g_string_append_len(text, part, size);
    close(wire);
    return g_string_free(text, false);
}

double daemon_metric(const Daemon *daemon, const char *name)
{
    g_autofree char *url = g_strconcat(daemon->url, "/metrics", nullptr);
    g_autofree char *start = g_strdup_printf("\netape_%s ", name);
    g_auto(Answer) answer = http_call("GET", url, daemon->operator_token, nullptr);
    const char *line = strstr(answer.text, start);
    ck_assert_msg(line, "there is no %s in: %s", name, answer.text);
    return g_ascii_strtod(line + strlen(start), nullptr);
}
