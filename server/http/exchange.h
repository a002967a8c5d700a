/* One request and its answer, as a handler sees them. */
#pragma once

#include "server/campaign/visit.h"

enum { PATH_ARGUMENTS_MAX = 3 };

#define TYPE_HTML "text/html; charset=utf-8"
#define TYPE_JSON "application/json"
#define TYPE_TEXT "text/plain; charset=utf-8"

struct MHD_Connection;

typedef struct {
    Service *service;
    struct MHD_Connection *connection;
    Arena *arena;
    const char *arguments[PATH_ARGUMENTS_MAX]; /* what each * of the route matched: valid UTF-8 */
    GBytes *body;
    bool for_a_person;   /* it is for a page, so its errors are pages too */
    Visit *visit;        /* for a route that is about a campaign, which is its first argument */
    bool campaign_found; /* it has had a visit */

    unsigned status;
    const char *type;
    GBytes *answer;
    GPtrArray *headers; /* names and values in turn */
} Exchange;

/* A request header, or nullptr. */
const char *exchange_header(const Exchange *exchange, const char *name);

/* A value from the address's query, or from a posted form. nullptr if absent or not UTF-8. */
const char *exchange_query(const Exchange *exchange, const char *name);
const char *exchange_form(const Exchange *exchange, const char *name);

/* The body. Where all its fields are optional, there need be none. */
json_t *exchange_json(const Exchange *exchange, GError **error);
json_t *exchange_optional_json(const Exchange *exchange, GError **error);

/* The bearer token, or nullptr if no Authorization header was sent. */
const char *exchange_token(const Exchange *exchange);

/* An argument that is a number, such as a day. Anything else names no resource. */
bool exchange_number(const Exchange *exchange, int argument, int *number, GError **error);

void exchange_add_header(Exchange *exchange, const char *name, const char *value);

/* Each takes what it is given, and returns false if that is nullptr, so a handler can end with it.
 */
bool exchange_reply(Exchange *exchange, unsigned status, const char *type, GBytes *bytes);
bool exchange_reply_text(Exchange *exchange, unsigned status, char *text);
bool exchange_reply_json(Exchange *exchange, unsigned status, json_t *json);

/* Answers with a page, an RFC 9457 problem document, or the bare sentence, as suits the client. */
void exchange_reply_problem(Exchange *exchange, const GError *error);

/* Fails with 429, and tells the client when to try again. */
bool exchange_refuse_as_busy(Exchange *exchange, GError **error);

/* Sends the browser on to a path of this server. */
[[gnu::format(printf, 2, 3)]]
bool exchange_redirect(Exchange *exchange, const char *format, ...);

bool exchange_wants_text(const Exchange *exchange);
