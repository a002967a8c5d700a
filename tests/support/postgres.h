/* A PostgreSQL of the test's own, to crash, copy and promote. It has a socket and no TCP port. */
#pragma once

#include "tests/support/process.h"

typedef struct {
    char *data, *url;
    GPid pid;
} Postgres;

/* Each returns it running. */
Postgres postgres_new(void);

/* The primary then commits nothing until this has it on disk. */
Postgres postgres_synchronous_standby(const Postgres *primary);

void postgres_start(Postgres *postgres);

/* With SIGKILL. Its other processes end as soon as they notice. */
void postgres_kill(Postgres *postgres);

void postgres_clear(Postgres *postgres);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Postgres, postgres_clear)
