/* A campaign on a real daemon, reached over HTTP as its GM and players would reach it. */
#pragma once

#include "server/auth/sshsig.h"
#include "server/render/fields.h"
#include "tests/support/process.h"

typedef struct {
    long status;
    char *text, *headers;
    json_t *json; /* nullptr if the body is not JSON */
} Answer;

void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* `body` and `headers` may be nullptr. A status of 0 means that no answer came. */
Answer http_request(const char *method, const char *url, const char *const *headers,
                    const char *body);

/* With `token` as the bearer, unless it is nullptr. */
Answer http_call(const char *method, const char *url, const char *token, const char *body);

typedef struct {
    Arena *arena; /* holds every answer */
    const Daemon *daemon;
    const char *slug;
    const json_t *created;
    const char *gm;
} Club;

/* Creates a campaign from a file in tests/scenarios, or a built-in scenario. */
Club *club_new(const Daemon *daemon, const char *scenario);

/* Takes the document. */
Club *club_from(const Daemon *daemon, json_t *scenario);
/* From a file or a built-in scenario, with `options` in single-quoted JSON, and its deadline as it
 * falls. */
Club *club_with(const Daemon *daemon, const char *scenario, const char *options);
void club_free(Club *club);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Club, club_free)

/* `request` is "METHOD path": a path of the campaign, or with a leading slash of the server. */
const Answer *club_call(Club *club, const char *request, const char *token, const char *body);

/* The same, and fails unless the status is the one expected. */
const Answer *club_expect(Club *club, long status, const char *request, const char *token,
                          const char *body);

/* The same with a body whose double quotes are written as single ones. Returns the answer's JSON.
 */
const json_t *club_ask(Club *club, long status, const char *request, const char *token,
                       const char *body);

/* As the GM. */
const json_t *club_rule(Club *club, const char *ruling);

/* What a GET answers with 200, as text. */
[[gnu::format(printf, 3, 4)]]
const char *club_read(Club *club, const char *token, const char *format, ...);

const char *club_token(const Club *club, const char *seat);

/* A key that follows from `name`, and its enrolment under a seat's first token. */
SigningKey club_key(const char *name);
void club_enrol(Club *club, const char *seat);

const char *club_sheet(Club *club, const char *seat, int day, int revision, const char *lines);
const char *club_sign(Club *club, const char *key_name, const char *sheet);

/* Signs with the key that club_enrol gave the seat, and sends. */
const Answer *club_send(Club *club, const char *seat, int day, int revision, const char *lines);

void club_resolve(Club *club, int day);
/* The same, with dice that are alike in every run, for a test whose outcome hangs on them. */
void club_resolve_with_set_dice(Club *club, int day);

int club_open_day(Club *club);
void club_set_deadline(Club *club, GTimeSpan from_now);

/* A field of one unit in the GM's report of a day. */
const char *club_unit_text(Club *club, int day, const char *unit, const char *field);

/* One daemon for a whole test case, which gives each of its tests a campaign of their own. */
extern Daemon shared_daemon;
void shared_daemon_start(void);
void shared_daemon_stop(void);
