/* The subcommands. Each is given the arguments from its own name on. */
#pragma once

#include "server/base/problem.h"

bool command_serve(int argc, char **argv, GError **error);
bool command_simulate(int argc, char **argv, GError **error);
bool command_scenario(int argc, char **argv, GError **error);

/*
 * Takes the options out of the arguments, and answers --help. `usage` is the line after the
 * program's name; `operands` is how many arguments must be left after the command's own name.
 */
bool command_parse(int *argc, char ***argv, const char *usage, const char *summary,
                   const GOptionEntry *entries, int operands, GError **error);
