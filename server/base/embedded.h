/* The files that are built into the program: migrations, scenarios and templates. */
#pragma once

#include <glib.h>

/* `folder` is one of the project's, such as "migrations". The names come in order. */
GStrv embedded_list(const char *folder);

/* The file's bytes, which a NUL follows, or nullptr if there is no such file. */
GBytes *embedded_read(const char *folder, const char *name);
