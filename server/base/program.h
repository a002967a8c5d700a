/* Running another program to its end. */
#pragma once

#include "server/base/problem.h"

typedef struct {
    const char *const *arguments; /* the first is a path, or a name on the PATH */
    char **environment;           /* nullptr for this process's */
    int input, output;            /* descriptors, or -1 for none */
} Program;

/* Fails unless it exits with 0. It writes its own complaints to standard error. */
bool program_run(Program program, GError **error);
