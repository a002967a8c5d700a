#include "server/base/problem.h"

G_DEFINE_QUARK(etape - problem, problem)

void problem_set(GError **error, Problem problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PROBLEM, problem, format, arguments));
    va_end(arguments);
}

Problem problem_of(const GError *error)
{
    return error->domain == PROBLEM ? (Problem)error->code : PROBLEM_INTERNAL;
}
