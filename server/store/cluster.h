/*
 * A private PostgreSQL, run as a child of this process and reached only by a socket in a folder
 * that no other user can enter. Call all of these from the main thread: the server is told to stop
 * when the thread that started it ends, which is what stops it if the daemon is killed.
 */
#pragma once

#include "server/base/problem.h"

typedef struct Cluster Cluster;

/* Creates the cluster in `folder` if need be, starts it, and waits until it answers. */
Cluster *cluster_start(const char *folder, GError **error);

/* The cluster that another process runs in `folder`. Stopping this leaves that one running. */
Cluster *cluster_find(const char *folder, GError **error);

bool cluster_exists(const char *folder);

const char *cluster_conninfo(const Cluster *cluster);

/* The folder of the PostgreSQL programs that suit its version. */
const char *cluster_programs(const Cluster *cluster);

/* Starts the server again if it has died. */
bool cluster_revive(Cluster *cluster, GError **error);

void cluster_stop(Cluster *cluster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cluster, cluster_stop)
