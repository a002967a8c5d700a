/* How the server is doing, for its operator. */
#pragma once

#include "server/campaign/service.h"

/* In Prometheus's text format. While the database is down, it says so and gives the rest. */
char *monitor_metrics(Service *service);
