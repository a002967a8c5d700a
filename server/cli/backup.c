/*
 * `etape backup` and `etape restore`. A backup is a tar file of the database's dump, which holds
 * the server's key, and the data folder's tokens. Root opens the file before it becomes the
 * daemon's user, so the file need not be within that user's reach.
 */
#include "server/base/program.h"
#include "server/cli/commands.h"
#include "server/cli/config.h"
#include "server/cli/data_folder.h"
#include "server/store/cluster.h"
#include "server/store/dump.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define DUMP_NAME "database.dump"
#define TOKEN_NAMES OPERATOR_TOKEN_NAME, GATEWAY_TOKEN_NAME

/* A folder within the data folder, which goes with its contents at the end of the scope. */
typedef char Workspace;

static Workspace *workspace_new(const DataFolder *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, "backup-XXXXXX", nullptr);
    if (!g_mkdtemp(path))
        return FAIL_NULL(error, PROBLEM_INTERNAL, "Cannot create %s: %s.", path, g_strerror(errno));
    return g_steal_pointer(&path);
}

static void workspace_remove(Workspace *workspace)
{
    for (const char **name = (const char *[]){DUMP_NAME, TOKEN_NAMES, nullptr}; *name; name++) {
        g_autofree char *path = g_build_filename(workspace, *name, nullptr);
        g_unlink(path);
    }
    g_rmdir(workspace);
    g_free(workspace);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_remove)

static DumpTarget target_of(const Config *config, const Cluster *cluster)
{
    return cluster ? (DumpTarget){cluster_conninfo(cluster), cluster_programs(cluster)}
                   : (DumpTarget){config->database, nullptr};
}

/* The daemon's own if that is running, and otherwise one that runs for as long as we need it. */
static Cluster *borrow_cluster(const DataFolder *folder, GError **error)
{
    if (!cluster_exists(folder->path))
        return FAIL_NULL(
            error, PROBLEM_NOT_FOUND,
            "%s holds no database. Give the --database or --config that the daemon has.",
            folder->path);
    return (data_folder_try_lock(folder) ? cluster_start : cluster_find)(folder->path, error);
}

static bool back_up(const Config *config, int output, GError **error)
{
    g_autoptr(DataFolder) folder = data_folder_visit(config->data, config->user, error);
    g_autoptr(Cluster) cluster =
        folder && !config->database ? borrow_cluster(folder, error) : nullptr;
    g_autoptr(Workspace) workspace =
        cluster || (folder && config->database) ? workspace_new(folder, error) : nullptr;
    if (!workspace)
        return false;
    g_autofree char *dump = g_build_filename(workspace, DUMP_NAME, nullptr);
    const char *pack[] = {"tar",     "--create",   "--file=-",  "--dereference",
                          "-C",      folder->path, TOKEN_NAMES, "-C",
                          workspace, DUMP_NAME,    nullptr};
    return dump_write(target_of(config, cluster), dump, error) &&
           program_run((Program){pack, nullptr, -1, output}, error);
}

/* An empty file of the caller's will do, such as mktemp makes, or a backup that failed leaves. */
static bool claim(int output, const char *path, GError **error)
{
    struct stat file;
    if (output < 0 || fstat(output, &file) != 0)
        return FAIL(error, PROBLEM_INVALID, "Cannot write %s: %s.", path, g_strerror(errno));
    if (!S_ISREG(file.st_mode) || file.st_size > 0 || file.st_uid != geteuid())
        return FAIL(error, PROBLEM_CONFLICT, "%s exists, and a backup overwrites nothing.", path);
    return fchmod(output, 0600) == 0 ||
           FAIL(error, PROBLEM_INVALID, "Cannot make %s private: %s.", path, g_strerror(errno));
}

static bool fill(const Config *config, int output, const char *path, GError **error)
{
    if (back_up(config, output, error) &&
        (fsync(output) == 0 ||
         FAIL(error, PROBLEM_UNAVAILABLE, "Cannot write %s: %s.", path, g_strerror(errno))))
        return true;
    /* Having given up root, we may be able only to empty it. */
    if (g_unlink(path) != 0 && ftruncate(output, 0) != 0)
        g_warning("%s is not a whole backup. Delete it.", path);
    return false;
}

bool command_backup(int argc, char **argv, GError **error)
{
    g_auto(Config) config = {};
    const char *path = config_read_storage(
        &config,
        "Writes every campaign, key and token to FILE, which must be new. The daemon may be\n"
        "running. Whoever can read FILE can act as the operator, so keep it secret.",
        argc, argv, error);
    if (!path)
        return false;
    int output = g_open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    bool done = claim(output, path, error) && fill(&config, output, path, error);
    if (output >= 0)
        close(output);
    return done;
}

/* A token that the folder already has may have been made because the old one leaked. */
static bool add_missing_tokens(const DataFolder *folder, const Workspace *workspace, GError **error)
{
    for (const char **name = (const char *[]){TOKEN_NAMES, nullptr}; *name; name++) {
        g_autofree char *from = g_build_filename(workspace, *name, nullptr);
        g_autofree char *to = g_build_filename(folder->path, *name, nullptr);
        g_autofree char *token = nullptr;
        if (g_file_test(to, G_FILE_TEST_EXISTS))
            printf("%s is kept as it was.\n", to);
        else if (!g_file_get_contents(from, &token, nullptr, error) ||
                 !data_folder_write_secret(folder, *name, g_strstrip(token), error))
            return false;
    }
    return true;
}

static bool restore(const Config *config, int input, const char *path, GError **error)
{
    g_autoptr(DataFolder) folder = data_folder_open(config->data, config->user, error);
    g_autoptr(Workspace) workspace = folder ? workspace_new(folder, error) : nullptr;
    if (!workspace)
        return false;
    const char *unpack[] = {"tar",     "--extract", "--file=-",  "-C",
                            workspace, DUMP_NAME,   TOKEN_NAMES, nullptr};
    if (!program_run((Program){unpack, nullptr, input, -1}, error)) {
        g_prefix_error(error, "%s could not be unpacked as a backup: ", path);
        return false;
    }
    g_autofree char *dump = g_build_filename(workspace, DUMP_NAME, nullptr);
    g_autoptr(Cluster) cluster = config->database ? nullptr : cluster_start(folder->path, error);
    if ((!config->database && !cluster) || !dump_load(target_of(config, cluster), dump, error) ||
        !add_missing_tokens(folder, workspace, error))
        return false;
    printf("Restored. Start the daemon with the data folder %s.\n", folder->path);
    return true;
}

bool command_restore(int argc, char **argv, GError **error)
{
    g_auto(Config) config = {};
    const char *path = config_read_storage(
        &config,
        "Puts the backup in FILE into a new data folder, or an empty database. It overwrites\n"
        "nothing. Start the daemon afterwards.",
        argc, argv, error);
    if (!path)
        return false;
    int input = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    if (input < 0)
        return FAIL(error, PROBLEM_NOT_FOUND, "Cannot read %s: %s.", path, g_strerror(errno));
    bool done = restore(&config, input, path, error);
    close(input);
    return done;
}
