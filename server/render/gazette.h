/* The day's public news in prose. It is made from the public's view alone. */
#pragma once

#include "rules/core/view.h"
#include "server/render/fields.h"

/* {"day", "headline", "paragraphs"} */
json_t *gazette_issue(const View *common);
