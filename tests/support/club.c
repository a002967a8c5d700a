#include "tests/support/club.h"

#include "server/base/clock.h"
#include "server/base/text.h"
#include "tests/suites.h"
#include "tests/support/game.h"

#include <curl/curl.h>

Daemon shared_daemon;

void shared_daemon_start(void)
{
    DAEMON_START(&shared_daemon, nullptr);
}

void shared_daemon_stop(void)
{
    daemon_clear(&shared_daemon);
}

void answer_clear(Answer *answer)
{
    g_free(answer->text);
    g_free(answer->headers);
    json_decref(answer->json);
}

Answer http_request(const char *method, const char *url, const char *const *headers,
                    const char *body)
{
    GString *text = g_string_new(nullptr);
    GString *received = g_string_new(nullptr);
    struct curl_slist *sent = nullptr;
    for (; headers && *headers; headers++)
        sent = curl_slist_append(sent, *headers);
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, sent);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, text_collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, text);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, received);
    if (body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    Answer answer = {};
    curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(sent);
    answer.json = *text->str == '{' ? json_loads(text->str, 0, nullptr) : nullptr;
    answer.text = g_string_free(text, false);
    answer.headers = g_string_free(received, false);
    return answer;
}

Answer http_call(const char *method, const char *url, const char *token, const char *body)
{
    g_autofree char *bearer =
        token ? g_strconcat("Authorization: Bearer ", token, nullptr) : nullptr;
    return http_request(method, url, (const char *[]){bearer, nullptr}, body);
}

const Answer *club_call(Club *club, const char *request, const char *token, const char *body)
{
    g_auto(GStrv) words = g_strsplit(request, " ", 2);
    const char *path = words[1] ? words[1] : "";
    g_autofree char *url = *path == '/'
                               ? g_strconcat(club->daemon->url, path, nullptr)
                               : g_strdup_printf("%s/api/v1/campaigns/%s%s%s", club->daemon->url,
                                                 club->slug, *path ? "/" : "", path);
    Answer answer = http_call(words[0], url, token, body);
    return arena_own(club->arena, ARENA_COPY(club->arena, &answer, 1),
                     (GDestroyNotify)answer_clear);
}

const Answer *club_expect(Club *club, long status, const char *request, const char *token,
                          const char *body)
{
    const Answer *answer = club_call(club, request, token, body);
    ck_assert_msg(answer->status == status, "%s gave %ld, not %ld: %.1000s", request,
                  answer->status, status, answer->text);
    return answer;
}

static char *requote(const char *text)
{
    return text ? g_strdelimit(g_strdup(text), "'", '"') : nullptr;
}

const json_t *club_ask(Club *club, long status, const char *request, const char *token,
                       const char *body)
{
    g_autofree char *json = requote(body);
    return club_expect(club, status, request, token, json)->json;
}

const json_t *club_rule(Club *club, const char *ruling)
{
    return club_ask(club, 201, "POST rulings", club->gm, ruling);
}

const char *club_read(Club *club, const char *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return club_expect(club, 200, arena_printf(club->arena, "GET %s", path), token, nullptr)->text;
}

static Club *create(const Daemon *daemon, json_t *scenario, const char *options)
{
    Arena *arena = arena_new();
    Club *club = ARENA_NEW(arena, Club, 1);
    g_autofree char *unique = g_uuid_string_random();
    *club = (Club){arena, daemon, .slug = arena_printf(arena, "c%d-%.8s", getpid(), unique)};
    g_autoptr(json_t) request = json_pack("{ss so}", "slug", club->slug, "scenario", scenario);
    g_autofree char *more = requote(options);
    ck_assert_int_eq(json_object_update_new(request, json_loads(more, 0, nullptr)), 0);
    g_autofree char *body = json_dumps(request, 0);
    club->created =
        club_expect(club, 201, "POST /api/v1/campaigns", daemon->operator_token, body)->json;
    club->gm = field_text(club->created, "gm_token");
    return club;
}

Club *club_with(const Daemon *daemon, const char *scenario, const char *options)
{
    return create(daemon, game_scenario(scenario), options);
}

Club *club_from(const Daemon *daemon, json_t *scenario)
{
    Club *club = create(daemon, scenario, "{}");
    /* So that the real clock cannot reach the deadline in the middle of a test. */
    club_set_deadline(club, G_TIME_SPAN_DAY);
    return club;
}

Club *club_new(const Daemon *daemon, const char *scenario)
{
    return club_from(daemon, game_scenario(scenario));
}

void club_free(Club *club)
{
    arena_unref(club->arena);
}

const char *club_token(const Club *club, const char *seat)
{
    return field_text(find_item(club->created, "seats", "id", seat), "token");
}

SigningKey club_key(const char *name)
{
    return signing_key_from_seed(seed_derive(&(Seed){}, "%s", name).bytes);
}

void club_enrol(Club *club, const char *seat)
{
    SigningKey key = club_key(seat);
    g_autofree char *line = public_key_line(&key.public_key);
    club_expect(club, 201, arena_printf(club->arena, "POST seats/%s/keys", seat),
                club_token(club, seat), line);
}

const char *club_sheet(Club *club, const char *seat, int day, int revision, const char *lines)
{
    return arena_printf(club->arena, "CAMPAIGN %s\nSEAT %s\nDAY %d\nREVISION %d\n\n%s\nEND\n",
                        club->slug, seat, day, revision, lines);
}

const char *club_sign(Club *club, const char *key_name, const char *sheet)
{
    SigningKey key = club_key(key_name);
    return arena_own(club->arena, sshsig_sign(&key, NAMESPACE_ORDERS, sheet), g_free);
}

const Answer *club_send(Club *club, const char *seat, int day, int revision, const char *lines)
{
    return club_call(club, "POST orders", nullptr,
                     club_sign(club, seat, club_sheet(club, seat, day, revision, lines)));
}

void club_resolve(Club *club, int day)
{
    club_expect(club, 200, arena_printf(club->arena, "POST days/%d/resolve", day), club->gm, "");
}

void club_resolve_with_set_dice(Club *club, int day)
{
    g_autoptr(PGconn) sql = sql_connect(club->daemon);
    sql_run(sql, "UPDATE campaigns SET seed = sha256('day %d') WHERE slug = '%s'", day, club->slug);
    club_resolve(club, day);
}

int club_open_day(Club *club)
{
    return (int)field_number(club_call(club, "GET", nullptr, nullptr)->json, "day");
}

void club_set_deadline(Club *club, GTimeSpan from_now)
{
    club_expect(club, 200, "PATCH", club->gm,
                arena_printf(club->arena, "{\"next_deadline\": \"%s\"}",
                             instant_text(clock_system() + from_now).text));
}

const char *club_unit_text(Club *club, int day, const char *unit, const char *field)
{
    const Answer *report = club_expect(
        club, 200, arena_printf(club->arena, "GET reports/%d.json", day), club->gm, nullptr);
    return field_text(find_item(report->json, "units", "id", unit), field);
}
