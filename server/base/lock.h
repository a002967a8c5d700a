#pragma once

#include <glib.h>

/* Holds a GMutex until the end of the enclosing block. */
#define LOCK_FOR_SCOPE(mutex)                                                                      \
    [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(mutex)
