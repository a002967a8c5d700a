/* JSON as it is sent. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* With no white space, and each object's members in the order in which they were set. */
GBytes *json_out_bytes(const json_t *json);
