#include "server/base/log.h"

#include "server/base/clock.h"

#include <stdio.h>

static _Thread_local const char *request;

void log_set_request(const char *id)
{
    request = id;
}

char *log_hide_secrets(const char *text)
{
    static GRegex *secret;
    if (g_once_init_enter(&secret))
        g_once_init_leave(&secret, g_regex_new("(\\+\\d+-\\d+-\\d+-|/invite/)[0-9a-f]{8,}"
                                               "|(?<![0-9a-f])[0-9a-f]{20,40}(?![0-9a-f])",
                                               G_REGEX_CASELESS, 0, nullptr));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_replace(secret, valid, -1, 0, "\\1(hidden)", 0, nullptr);
}

static void write_line(const char *, GLogLevelFlags level, const char *message, void *)
{
    if (level & (G_LOG_LEVEL_DEBUG | G_LOG_LEVEL_INFO))
        return;
    g_autofree char *line = log_hide_secrets(message);
    /* Nobody whose words are quoted can start a line of their own. */
    for (char *at = line; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    fprintf(stderr, "%s %s%s%s%s\n", instant_text(clock_system()).text, request ? request : "",
            request ? " " : "", level & G_LOG_LEVEL_MESSAGE ? "" : "warning: ", line);
}

void log_init(void)
{
    g_log_set_default_handler(write_line, nullptr);
}
