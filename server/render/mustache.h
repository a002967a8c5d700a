/* The C face of the Mustache library, whose one source file is the only C++ here. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_BEGIN_DECLS

typedef struct Mustache Mustache;

/* nullptr, with `fault` set, if the text is not a valid template. It may not use partials. */
Mustache *mustache_new(const char *text, bool html, char **fault);
void mustache_free(Mustache *mustache);

/* Any number of threads may call this. A null, false or empty value skips its section. */
char *mustache_render(Mustache *mustache, const json_t *model);

G_END_DECLS
