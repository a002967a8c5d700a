/* A daemon inside the test, on a real PostgreSQL, whose clock moves only when the test moves it. */
#pragma once

#include "tests/support/club.h"

/* For a test case: starts the shared daemon, for the sake of its PostgreSQL. */
void timed_database_start(void);

/* For each test. The clock starts at noon UTC on Monday 1 March 2027. */
extern Daemon timed_daemon;
void timed_start(void);
void timed_stop(void);

/* Moves the clock to an RFC 3339 time, and does all that is then due, as the scheduler would. */
void timed_go_to(const char *time);

/* The same, to the campaign's deadline, or to the time-out of its held day. */
void timed_reach(Club *club, const char *field);

/* A campaign of "long-road" in which both seats have a key. */
Club *timed_club(const char *options);
