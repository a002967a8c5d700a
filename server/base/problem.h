/* Why a request cannot be met. The message is a sentence for the person who made it. */
#pragma once

#include <glib.h>

#define PROBLEM (problem_quark())
GQuark problem_quark(void);

/* Numbered as in HTTP. */
typedef enum {
    PROBLEM_MALFORMED = 400,
    PROBLEM_UNAUTHENTICATED = 401,
    PROBLEM_FORBIDDEN = 403,
    PROBLEM_NOT_FOUND = 404,
    PROBLEM_WRONG_METHOD = 405,
    PROBLEM_CONFLICT = 409,
    PROBLEM_GONE = 410,
    PROBLEM_TOO_LARGE = 413,
    PROBLEM_INVALID = 422,
    PROBLEM_TOO_MANY = 429,
    PROBLEM_INTERNAL = 500,    /* our fault; the message is for the log alone */
    PROBLEM_UNAVAILABLE = 503, /* worth trying again; likewise */
} Problem;

[[gnu::format(printf, 3, 4)]]
void problem_set(GError **error, Problem problem, const char *format, ...);

/* For `return FAIL(...)` in a function that returns a bool, and in one that returns a pointer. */
#define FAIL(...) (problem_set(__VA_ARGS__), false)
#define FAIL_NULL(...) (problem_set(__VA_ARGS__), nullptr)

/* An error from any other domain is internal. */
Problem problem_of(const GError *error);
