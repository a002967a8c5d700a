/* The daemon's data folder: claiming it, giving up root, and the secrets that are kept in it. */
#pragma once

#include "server/base/problem.h"

#define OPERATOR_TOKEN_NAME "admin.token"
#define GATEWAY_TOKEN_NAME "gateway.token"

typedef struct {
    char *path; /* absolute */
    int lock;
} DataFolder;

/*
 * Creates or reopens the folder, and locks it against other daemons. Either argument may be nullptr
 * for its default. Root hands the folder to `user` and becomes that user, but takes over only a
 * folder that is new, empty or already that user's.
 */
DataFolder *data_folder_open(const char *path, const char *user, GError **error);

/* The same for a folder that a daemon has used, and may be using. It takes no lock. */
DataFolder *data_folder_visit(const char *path, const char *user, GError **error);

/* Takes the lock, unless a daemon holds it. */
bool data_folder_try_lock(const DataFolder *folder);

void data_folder_close(DataFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DataFolder, data_folder_close)

/* Writes a one-line file that only its owner can read. */
bool data_folder_write_secret(const DataFolder *folder, const char *name, const char *secret,
                              GError **error);

/* The token in the named file, which is made if it is missing. */
char *data_folder_token(const DataFolder *folder, const char *name, GError **error);
