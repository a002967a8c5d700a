/* The log: GLib's messages and warnings, a line each on standard error. */
#pragma once

#include <glib.h>

/* Makes it GLib's handler. */
void log_init(void);

/* Until the next call, this thread's lines name the request. `id` is lent, and may be nullptr. */
void log_set_request(const char *id);

/* `text` without anything that looks like a token, or the code of a link or a reply address. */
char *log_hide_secrets(const char *text);
