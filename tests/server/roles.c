/* Every route against every role. A route that has no row here fails the test. */
#include "server/http/routes.h"
#include "tests/suites.h"
#include "tests/support/club.h"

/* None, another campaign's GM, the gateway, an enemy seat, the seat, a fogged GM, a GM, the
 * operator. */
#define ROLES "nawesfgo"
#define ANYONE ROLES
#define OURS "nesfgo" /* a token that is no good here is refused, even where none is needed */
#define SEATS "es"
#define GMS "fgo"

#define C API "/campaigns/*"

/* `arguments` fill each * after the campaign's, with "1" for any that is left over. */
static const struct {
    const char *route, *admitted, *arguments;
} rows[] = {
    {"GET /", ANYONE, nullptr},
    {"GET /healthz", ANYONE, nullptr},
    {"GET /metrics", "o", nullptr},
    {"GET /static/*/*", ANYONE, nullptr},
    {"GET /rules/*", ANYONE, nullptr},
    {"GET /editor", ANYONE, nullptr},
    {"GET /editor/reference/*", ANYONE, nullptr},
    {"GET /operator", ANYONE, nullptr},
    {"POST /operator", ANYONE, nullptr},
    {"GET /invite/*", ANYONE, nullptr},
    {"POST /invite/*", ANYONE, nullptr},
    {"GET /subscribe/*", ANYONE, nullptr},
    {"POST /subscribe/*", ANYONE, nullptr},
    {"GET /unsubscribe/*", ANYONE, nullptr},
    {"POST /unsubscribe/*", ANYONE, nullptr},
    {"GET /c/*", ANYONE, nullptr},
    {"GET /c/*/gazette/*", ANYONE, nullptr},
    {"GET /c/*/gazette/*", "", "preview"},
    {"GET /c/*/feed.atom", ANYONE, nullptr},
    {"POST /c/*/subscribe", ANYONE, nullptr},
    {"GET /c/*/replay", "", nullptr},
    {"GET /c/*/archive", "", nullptr},
    {"GET /c/*/play", SEATS, nullptr},
    {"GET /c/*/play/*", SEATS, nullptr},
    {"GET /c/*/play/*", "", "preview"},
    {"GET /c/*/devices", SEATS, nullptr},
    {"POST /c/*/devices", SEATS, nullptr},
    {"POST /c/*/keys/*/revoke", SEATS, nullptr},
    {"POST /c/*/sign-out", SEATS, nullptr},
    {"POST /c/*/sign-out-others", SEATS, nullptr},
    {"GET /c/*/gm", GMS, nullptr},
    {"GET /c/*/gm/*", GMS, nullptr},
    {"GET /c/*/gm/*", "go", "preview"},
    {"GET /c/*/gm/*", "go", "0?as=blue-1"},
    {"GET /c/*/gm-archive", "go", nullptr},
    {"GET /c/*/battles/*", GMS, nullptr},
    {"POST /c/*/gm-devices", GMS, nullptr},

    {"GET " API "/openapi.json", ANYONE, nullptr},
    {"GET " API "/server-key", ANYONE, nullptr},
    {"POST " API "/invitations/*", ANYONE, nullptr},
    {"GET " API "/campaigns", ANYONE, nullptr},
    {"POST " API "/campaigns", "o", nullptr},
    {"POST " API "/archives", "o", nullptr},
    {"GET " API "/scenario.schema.json", ANYONE, nullptr},
    {"GET " API "/scenarios/*", ANYONE, nullptr},
    {"POST " API "/drafts/*", ANYONE, nullptr},
    {"POST " API "/operator/drafts/*", "o", nullptr},
    {"POST " API "/mail", "wo", nullptr},
    {"GET " C, OURS, nullptr},
    {"PATCH " C, GMS, nullptr},
    {"GET " C "/map", OURS, nullptr},
    {"GET " C "/seats", GMS, nullptr},
    {"GET " C "/seats/*", "s" GMS, "blue-1"},
    {"PATCH " C "/seats/*", GMS, "blue-1"},
    {"POST " C "/seats/*/replace", GMS, "blue-1"},
    {"POST " C "/seats/*/keys", "s", "blue-1"},
    {"DELETE " C "/seats/*/keys/*", "s" GMS, "blue-1"},
    {"POST " C "/devices", SEATS GMS, nullptr},
    {"POST " C "/orders", "", nullptr},
    {"POST " C "/orders/check", SEATS, nullptr},
    {"GET " C "/orders/*", SEATS, nullptr},
    {"POST " C "/letters", SEATS, nullptr},
    {"GET " C "/messages", OURS, nullptr},
    {"POST " C "/concession", SEATS, nullptr},
    {"DELETE " C "/concession", SEATS, nullptr},
    {"GET " C "/reports/*.json", OURS, nullptr},
    {"GET " C "/reports/*.json", "go", "preview"},
    {"GET " C "/reports/*.txt", OURS, nullptr},
    {"GET " C "/reports/*.txt", "go", "preview"},
    {"GET " C "/reports/*.html", OURS, nullptr},
    {"GET " C "/reports/*.svg", OURS, nullptr},
    {"GET " C "/reports/*", "sgo", "0.json?as=blue-1"},
    {"GET " C "/reports/*", "sgo", "morning.svg?as=blue"},
    {"GET " C "/reports/*", "go", "0.html?as=gm"},
    {"GET " C "/*", "sgo", "messages?as=blue-1"},
    {"POST " C "/days/*/resolve", GMS, nullptr},
    {"POST " C "/days/*/publish", GMS, nullptr},
    {"GET " C "/rulings", GMS, nullptr},
    {"POST " C "/rulings", GMS, nullptr},
    {"GET " C "/battles", GMS, nullptr},
    {"POST " C "/rollback", GMS, nullptr},
    {"GET " C "/gms", GMS, nullptr},
    {"POST " C "/gms", "go", nullptr},
    {"PATCH " C "/gms/*", "go", nullptr},
    {"POST " C "/gms/*/reissue", "o", nullptr},
    {"GET " C "/archive", "go", nullptr},
    {"GET " C "/mail", GMS, nullptr},
    {"POST " C "/mail/*/resend", GMS, nullptr},
};

START_TEST(every_route_has_a_row)
{
    for (const HttpRoute *const *table = route_tables; *table; table++) {
        for (const HttpRoute *route = *table; route->method; route++) {
            g_autofree char *name = g_strconcat(route->method, " ", route->pattern, nullptr);
            size_t row = 0;
            while (row < G_N_ELEMENTS(rows) && !g_str_equal(rows[row].route, name))
                row++;
            ck_assert_msg(row < G_N_ELEMENTS(rows), "%s has no row", name);
        }
    }
}
END_TEST

static const char *token_of(Club *club, const Club *another, char role)
{
    g_autofree char *gateway = g_build_filename(shared_daemon.data, "gateway.token", nullptr);
    switch (role) {
    case 'a':
        return another->gm;
    case 'w':
        return g_strstrip(arena_own(club->arena, read_text(gateway), g_free));
    case 'e':
    case 's':
        return club_token(club, role == 's' ? "blue-1" : "red-1");
    case 'f': {
        const char *token = field_text(club_ask(club, 201, "POST gms", club->gm, "{}"), "gm_token");
        club_ask(club, 200, "PATCH gms/2", token, "{'fogged': true}");
        return token;
    }
    case 'g':
        return club->gm;
    default:
        return role == 'o' ? shared_daemon.operator_token : nullptr;
    }
}

static const char *url_of(Club *club, const char *pattern, const char *argument)
{
    g_autoptr(GString) url = g_string_new(shared_daemon.url);
    g_string_append(url, pattern);
    g_string_replace(url, "/c/*", arena_printf(club->arena, "/c/%s", club->slug), 1);
    g_string_replace(url, "/campaigns/*", arena_printf(club->arena, "/campaigns/%s", club->slug),
                     1);
    g_string_replace(url, "*", argument ? argument : "1", 1);
    g_string_replace(url, "*", "1", 0);
    return arena_text(club->arena, url->str);
}

/* A page gets the token in every cookie, as someone who tried to pass for another would send it. */
static long status_for(Club *club, size_t row, const char *token)
{
    g_auto(GStrv) words = g_strsplit(rows[row].route, " ", 2);
    const char *header = nullptr;
    if (token && g_str_has_prefix(words[1], API))
        header = arena_printf(club->arena, "Authorization: Bearer %s", token);
    else if (token)
        header = arena_printf(club->arena,
                              "Cookie: etape-seat-%s=%s; etape-gm-%s=%s; etape-gm-_operator=%s",
                              club->slug, token, club->slug, token, token);
    g_auto(Answer) answer = http_request(words[0], url_of(club, words[1], rows[row].arguments),
                                         (const char *[]){header, nullptr},
                                         g_str_equal(words[0], "GET") ? nullptr : "{}");
    return answer.status;
}

START_TEST(each_route_admits_only_its_own_roles)
{
    g_autoptr(Club) another = club_new(&shared_daemon, "long-road");
    g_autoptr(Club) club = nullptr;
    for (const char *role = ROLES; *role; role++) {
        const char *token = nullptr;
        for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
            if (!club) {
                club = club_new(&shared_daemon, "long-road");
                token = token_of(club, another, *role);
            }
            long status = status_for(club, row, token);
            bool admitted = status != 401 && status != 403;
            ck_assert_msg(status > 0 && status < 500 &&
                              admitted == (strchr(rows[row].admitted, *role) != nullptr),
                          "%s (%s) as %c gave %ld", rows[row].route, rows[row].arguments, *role,
                          status);
            /* What it has changed must not help or hinder the next. */
            if ((status < 400 && !g_str_has_prefix(rows[row].route, "GET")) ||
                row + 1 == G_N_ELEMENTS(rows))
                g_clear_pointer(&club, club_free);
        }
    }
}
END_TEST

Suite *suite_roles(void)
{
    Suite *suite = suite_create("roles");
    TCase *tests = suite_add_case(suite, "roles");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, every_route_has_a_row);
    tcase_add_test(tests, each_route_admits_only_its_own_roles);
    return suite;
}
