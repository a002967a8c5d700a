#include "server/base/program.h"

#include <sys/wait.h>

bool program_run(Program program, GError **error)
{
    GPid pid = 0;
    int status = 0;
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        (program.output < 0 ? G_SPAWN_STDOUT_TO_DEV_NULL : 0);
    return g_spawn_async_with_fds("/", (char **)program.arguments, program.environment, flags,
                                  nullptr, nullptr, &pid, program.input, program.output, -1,
                                  error) &&
           ((waitpid(pid, &status, 0) == pid && status == 0) ||
            FAIL(error, PROBLEM_INTERNAL, "%s failed, as it says above.", program.arguments[0]));
}
