/*
 * Worlds and views as stored bytes. Each starts with SNAPSHOT_FORMAT. A change of layout raises it,
 * and must go on reading every format that was released.
 */
#pragma once

#include "rules/core/view.h"

enum { SNAPSHOT_FORMAT = 1 };

GBytes *snapshot_write_world(const World *world);

/* nullptr if the bytes are damaged or of a newer format. */
World *snapshot_read_world(const Scenario *scenario, GBytes *bytes);

/* What everyone knows is stored once, in the public's view, however many sides there are. The
 * GM's is never stored. */
GBytes *snapshot_write_view(const View *view);

/* `common` is the public's view of the same day, or nullptr when that is the one being read. */
View *snapshot_read_view(const Scenario *scenario, Audience audience, GBytes *bytes,
                         const View *common);
