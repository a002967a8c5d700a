/* The files of templates/: pages to fill in, and static files to serve. Read once, at start. */
#pragma once

#include "rules/core/system.h"
#include "server/base/text.h"

typedef struct Templates Templates;

/* A file in `folder`, which may be nullptr, is used instead of the built-in one of the same path.
 */
Templates *templates_load(const char *folder, GError **error);
void templates_free(Templates *templates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Templates, templates_free)

/* Adds the words that a rule system has for things: "turn_name", "turn_title" and "example". */
void templates_add_wording(json_t *model, const RuleSystem *rules);

/* Fills in pages/NAME.mustache. */
char *templates_render(const Templates *templates, const char *name, const json_t *model);

/* Fills in mails/NAME.mustache, which is plain text, so nothing in it is escaped. */
char *templates_render_mail(const Templates *templates, const char *name, const json_t *model);

/* A file of static/, which the templates go on owning, or nullptr. */
GBytes *templates_static(const Templates *templates, const char *name);

/* Changes whenever any static file does, so an address that has it can be cached for good. */
const char *templates_version(const Templates *templates);
