/* The settings of `etape serve`: from its options, else the environment, else a config file. */
#pragma once

#include "server/base/problem.h"

/* Each is nullptr where nothing was given. */
typedef struct {
    char *data, *listen, *database, *public_url, *user, *templates;
    char *smtp, *imap, *mail_from, *mail_ca;
    gboolean demo;
} Config;

bool config_read(Config *config, int argc, char **argv, GError **error);

/* Only `data`, `database` and `user`, for a command whose one operand, a file, is returned. */
const char *config_read_storage(Config *config, const char *summary, int argc, char **argv,
                                GError **error);

void config_clear(Config *config);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Config, config_clear)
