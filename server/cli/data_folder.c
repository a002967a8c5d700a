#include "server/cli/data_folder.h"

#include "server/auth/token.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <grp.h>
#include <pwd.h>
#include <sys/file.h>

#define LOCK_NAME "etape.lock"

enum { LOCK_WAIT_SECONDS = 3, TOKEN_LETTERS_MIN = 20 };

static bool fail_on(const char *action, const char *path, GError **error)
{
    return FAIL(error, PROBLEM_INTERNAL, "Cannot %s %s: %s.", action, path, g_strerror(errno));
}

static bool is_empty(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    const char *first = folder ? g_dir_read_name(folder) : "";
    return !first || (g_str_equal(first, "lost+found") && !g_dir_read_name(folder));
}

/* The named user; or whoever owns a folder that a daemon has used; or etape; or nobody. */
static const struct passwd *choose_user(const char *path, const char *name, GError **error)
{
    g_autofree char *lock = g_build_filename(path, LOCK_NAME, nullptr);
    GStatBuf used;
    const struct passwd *user = nullptr;
    if (name)
        user = getpwnam(name);
    else if (g_lstat(lock, &used) == 0 && g_stat(path, &used) == 0 && used.st_uid != 0)
        user = getpwuid(used.st_uid);
    else if (!(user = getpwnam("etape")))
        user = getpwnam("nobody");
    if (!user || user->pw_uid == 0)
        return FAIL_NULL(error, PROBLEM_INVALID,
                         "Étape does not run as root. Name an ordinary user with --user.");
    return user;
}

static bool hand_over(const char *path, const char *name, GError **error)
{
    const struct passwd *user = choose_user(path, name, error);
    GStatBuf folder;
    if (!user || (g_stat(path, &folder) != 0 && !fail_on("read", path, error)))
        return false;
    if (folder.st_uid != user->pw_uid) {
        if (!is_empty(path))
            return FAIL(error, PROBLEM_INVALID,
                        "%s has files in it and does not belong to %s, so Étape will not take it "
                        "over. Give --data a new or empty folder.",
                        path, user->pw_name);
        if (chown(path, user->pw_uid, user->pw_gid) != 0 || chmod(path, 0700) != 0)
            return fail_on("hand over", path, error);
    }
    if (initgroups(user->pw_name, user->pw_gid) != 0 || setgid(user->pw_gid) != 0 ||
        setuid(user->pw_uid) != 0)
        return fail_on("become", user->pw_name, error);
    g_setenv("HOME", path, true);
    if (g_access(path, R_OK | W_OK | X_OK) != 0)
        return FAIL(error, PROBLEM_INVALID,
                    "The user %s cannot reach %s, because a folder above it is private. Give "
                    "--data a folder such as /var/lib/etape.",
                    user->pw_name, path);
    return true;
}

static bool create(const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0755) != 0 || g_mkdir_with_parents(path, 0700) != 0)
        return fail_on("create", path, error);
    return true;
}

bool data_folder_try_lock(const DataFolder *folder)
{
    return flock(folder->lock, LOCK_EX | LOCK_NB) == 0;
}

/* A daemon that was told to stop a moment ago may still hold the lock. */
static bool take_lock(const DataFolder *folder, GError **error)
{
    g_autoptr(GTimer) timer = g_timer_new();
    while (!data_folder_try_lock(folder)) {
        if (g_timer_elapsed(timer, nullptr) > LOCK_WAIT_SECONDS)
            return FAIL(error, PROBLEM_CONFLICT, "Another daemon is using %s.", folder->path);
        g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    }
    return true;
}

static DataFolder *locate(const char *path)
{
    const char *home = geteuid() == 0 ? "/var/lib" : g_get_user_data_dir();
    DataFolder *folder = g_new(DataFolder, 1);
    folder->lock = -1;
    folder->path =
        path ? g_canonicalize_filename(path, nullptr) : g_build_filename(home, "etape", nullptr);
    return folder;
}

static bool enter(DataFolder *folder, const char *user, GError **error)
{
    if (geteuid() == 0 && !hand_over(folder->path, user, error))
        return false;
    umask(077);
    g_autofree char *path = g_build_filename(folder->path, LOCK_NAME, nullptr);
    folder->lock = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return folder->lock >= 0 || fail_on("open", path, error);
}

DataFolder *data_folder_open(const char *path, const char *user, GError **error)
{
    g_autoptr(DataFolder) folder = locate(path);
    umask(022);
    return create(folder->path, error) && enter(folder, user, error) && take_lock(folder, error)
               ? g_steal_pointer(&folder)
               : nullptr;
}

DataFolder *data_folder_visit(const char *path, const char *user, GError **error)
{
    g_autoptr(DataFolder) folder = locate(path);
    g_autofree char *token = g_build_filename(folder->path, OPERATOR_TOKEN_NAME, nullptr);
    if (g_access(token, R_OK) != 0)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND,
                         "Cannot read %s: %s. Give the --data or --config that the daemon has, as "
                         "its user or as root.",
                         token, g_strerror(errno));
    return enter(folder, user, error) ? g_steal_pointer(&folder) : nullptr;
}

void data_folder_close(DataFolder *folder)
{
    if (folder->lock >= 0)
        close(folder->lock);
    g_free(folder->path);
    g_free(folder);
}

bool data_folder_write_secret(const DataFolder *folder, const char *name, const char *secret,
                              GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, nullptr);
    g_autofree char *line = g_strconcat(secret, "\n", nullptr);
    return g_file_set_contents_full(
        path, line, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

char *data_folder_token(const DataFolder *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, nullptr);
    g_autofree char *token = nullptr;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
        !data_folder_write_secret(folder, name, token_new().text, error))
        return nullptr;
    if (!g_file_get_contents(path, &token, nullptr, error))
        return nullptr;
    if (strlen(g_strstrip(token)) < TOKEN_LETTERS_MIN)
        return FAIL_NULL(
            error, PROBLEM_INVALID,
            "The token in %s is too short to be safe. Delete the file to get a new one.", path);
    return g_steal_pointer(&token);
}
