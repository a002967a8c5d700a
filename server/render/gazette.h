/* The day's public news in prose. While a campaign runs, it is made from the public's view. */
#pragma once

#include "rules/core/view.h"
#include "server/render/fields.h"

/*
 * {"day", "headline", "paragraphs"}. The last issue says how the campaign was decided, and says
 * more if it is given the GM's view, which by then is no secret.
 */
json_t *gazette_issue(const View *common);
