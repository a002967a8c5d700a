/* The subcommands. Each is given the arguments from its own name on. */
#pragma once

#include "server/base/problem.h"

bool command_serve(int argc, char **argv, GError **error);
bool command_backup(int argc, char **argv, GError **error);
bool command_restore(int argc, char **argv, GError **error);
bool command_simulate(int argc, char **argv, GError **error);
bool command_scenario(int argc, char **argv, GError **error);
bool command_campaign(int argc, char **argv, GError **error);
bool command_verify(int argc, char **argv, GError **error);
bool command_sign(int argc, char **argv, GError **error);
bool command_mail_in(int argc, char **argv, GError **error);

/* The code of an error in this domain is the status to exit with. */
#define EXIT_STATUS (g_quark_from_static_string("etape-exit-status"))

/* All of standard input. Past `limit` it fails at once, with PROBLEM_TOO_LARGE and `refusal`. */
GBytes *command_read_input(size_t limit, const char *refusal, GError **error);

/* The same for a file, or for "-", standard input. */
GBytes *command_read_file(const char *path, size_t limit, const char *refusal, GError **error);

enum { ANY_OPERANDS = -1 };

/*
 * Takes the options out of the arguments, and answers --help. `usage` is the line after the
 * program's name; `operands` is how many arguments must be left after the command's own name.
 */
bool command_parse(int *argc, char ***argv, const char *usage, const char *summary,
                   const GOptionEntry *entries, int operands, GError **error);
