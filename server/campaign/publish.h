/* Making a day that has been run into history, and opening the next. */
#pragma once

#include "server/campaign/running.h"

/* The caller has the exclusive lock, and commits. */
bool publish_day(Visit *visit, const Run *run, GError **error);
