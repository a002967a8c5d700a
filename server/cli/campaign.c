/* `etape campaign`: each verb is one request of the API, with its body made from FIELD=VALUE words.
 */
#include "server/base/json_out.h"
#include "server/base/scenarios.h"
#include "server/base/text.h"
#include "server/cli/client.h"
#include "server/cli/commands.h"
#include "server/cli/outline.h"
#include "server/record/statement.h"

#define DEFAULT_URL "http://127.0.0.1:8080"

typedef enum {
    SEND_FIELDS,   /* as the body, or for a GET, as the query */
    SEND_SCENARIO, /* the operands are a slug and a scenario, which join the fields */
    SEND_FILE,     /* the operand is the body, and the fields are the query */
} Sending;

/* Each * in `path` is the next of the operands. */
typedef struct {
    const char *name, *operands, *method, *path, *help;
    Sending sending;
    bool verbatim;                 /* its answer is printed as it comes */
    char *(*tell)(json_t *answer); /* or else by this, if not as a whole outline */
} CampaignVerb;

#define OF "campaigns/*"

/* clang-format off */
static const CampaignVerb verbs[] = {
    {"list", "", "GET", "campaigns", .help = "the public campaigns"},
    {"create", "C SCENARIO", "POST", "campaigns", "start one: deadline=22:00 timezone=Europe/Madrid",
        .sending = SEND_SCENARIO},
    {"import", "ARCHIVE", "POST", "archives", "restore one: slug=NEW", .sending = SEND_FILE},
    {"show", "C", "GET", OF, .help = "its day, deadline and options"},
    {"set", "C", "PATCH", OF, .help = "change them: status=paused extend_hours=24 review=true"},
    {"seats", "C", "GET", OF "/seats", .help = "who has ordered, who is late, whose mail fails"},
    {"seat", "C SEAT", "PATCH", OF "/seats/*", .help = "invite or change: email=A name=N caretaker=true"},
    {"replace", "C SEAT", "POST", OF "/seats/*/replace", .help = "give it to a new player: email=A name=N"},
    {"report", "C DAY", "GET", OF "/reports/*.txt", "a number, latest, morning or preview: as=SEAT",
        .verbatim = true},
    {"resolve", "C DAY", "POST", OF "/days/*/resolve", "close the day now",
        .tell = outline_progress},
    {"publish", "C DAY", "POST", OF "/days/*/publish", "publish a day that is held for review",
        .tell = outline_progress},
    {"battles", "C", "GET", OF "/battles", .help = "those that wait for the table"},
    {"rule", "C", "POST", OF "/rulings", "make a ruling: reason=WHY unit=I set.square=H2",
        .tell = outline_ruling},
    {"rulings", "C", "GET", OF "/rulings", "all that have been made", .tell = outline_rulings},
    {"rollback", "C", "POST", OF "/rollback", "open a day again: to_day=3 reason=WHY",
        .tell = outline_progress},
    {"messages", "C", "GET", OF "/messages", .help = "letters, notes and rulings: as=SEAT"},
    {"letter", "C", "POST", OF "/letters", .help = "as a seat: to=SEAT text=@FILE"},
    {"concede", "C", "POST", OF "/concession", .help = "as a seat"},
    {"mail", "C", "GET", OF "/mail", .help = "what was sent, and what could not be used"},
    {"resend", "C ID", "POST", OF "/mail/*/resend", .help = "send a mail again"},
    {"gms", "C", "GET", OF "/gms", .help = "its GMs"},
    {"add-gm", "C", "POST", OF "/gms", .help = "one more: name=N email=A"},
    {"gm", "C NUMBER", "PATCH", OF "/gms/*", .help = "change your own: email=A fogged=true"},
    {"reissue", "C NUMBER", "POST", OF "/gms/*/reissue", .help = "a new link for a GM who lost it"},
    {"archive", "C", "GET", OF "/archive", "all of it, for \"etape verify\"", .verbatim = true},
};
/* clang-format on */

static char *summary(void)
{
    GString *text = g_string_new("Runs a campaign, C, on a daemon.\n\n");
    for (const CampaignVerb *verb = verbs; verb < verbs + G_N_ELEMENTS(verbs); verb++)
        g_string_append_printf(text, "  %-8s %-10s %s\n", verb->name, verb->operands, verb->help);
    g_string_append(text, "\nA value is read as JSON if it is that, and otherwise as text. @FILE "
                          "is the text of a file.\n"
                          "The token is in --token-file, or else in ETAPE_TOKEN.");
    return g_string_free(text, false);
}

/* These are words even when they look like a number, as a unit called 1 does. */
static bool is_always_text(const char *field)
{
    return g_strv_contains((const char *[]){"reason", "note", "text", "orders", "name", "commander",
                                            "unit", "remove", "id", "seat", "to", "slug", "as",
                                            nullptr},
                           field);
}

static json_t *read_value(const char *field, const char *typed, GError **error)
{
    g_autofree char *from_file = *typed == '@' ? text_read_file(typed + 1, error) : nullptr;
    if (*typed == '@')
        return json_string(from_file);
    json_t *value = is_always_text(field) ? nullptr : json_loads(typed, JSON_DECODE_ANY, nullptr);
    value = value ? value : json_string(typed);
    return value ? value
                 : FAIL_NULL(error, PROBLEM_INVALID, "The value of %s is not UTF-8 text.", field);
}

/* "set.square=H2" makes {"set": {"square": "H2"}}. */
static bool add_field(json_t *fields, const char *word, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(word, "=", 2);
    if (g_strv_length(halves) != 2 || !*halves[0])
        return FAIL(error, PROBLEM_INVALID, "\"%s\" is not of the form FIELD=VALUE.", word);
    g_auto(GStrv) path = g_strsplit(halves[0], ".", -1);
    char **key = path;
    for (; key[1]; key++) {
        if (!json_is_object(json_object_get(fields, *key)))
            json_object_set_new(fields, *key, json_object());
        fields = json_object_get(fields, *key);
    }
    json_t *value = read_value(*key, halves[1], error);
    return value && (json_object_set_new(fields, *key, value) == 0 ||
                     FAIL(error, PROBLEM_INVALID, "A field's name is not UTF-8 text."));
}

static char *make_path(const CampaignVerb *verb, char **operands, json_t *fields)
{
    GString *path = g_string_new(nullptr);
    for (const char *at = verb->path; *at; at++) {
        if (*at == '*')
            g_string_append_uri_escaped(path, *operands++, nullptr, false);
        else
            g_string_append_c(path, *at);
    }
    const char *key = verb->sending == SEND_FILE ? "slug" : "as";
    const char *value = json_string_value(json_object_get(fields, key));
    if (value && (verb->sending == SEND_FILE || g_str_equal(verb->method, "GET"))) {
        g_string_append_printf(path, "?%s=", key);
        g_string_append_uri_escaped(path, value, nullptr, false);
        json_object_del(fields, key);
    }
    return g_string_free(path, false);
}

static bool make_body(const CampaignVerb *verb, char **operands, json_t *fields, GBytes **body,
                      GError **error)
{
    if (verb->sending == SEND_FILE || g_str_equal(verb->method, "GET")) {
        if (json_object_size(fields) > 0)
            return FAIL(error, PROBLEM_INVALID, "\"%s\" takes no field \"%s\".", verb->name,
                        json_object_iter_key(json_object_iter(fields)));
        return verb->sending != SEND_FILE ||
               (*body =
                    command_read_file(operands[0], ARCHIVE_BYTES_MAX, ARCHIVE_TOO_LARGE, error));
    }
    if (verb->sending == SEND_SCENARIO) {
        json_object_set_new(fields, "slug", json_string(operands[0]));
        if (json_object_set_new(fields, "scenario", scenarios_open(operands[1], error)) != 0)
            return false;
    }
    *body = json_out_bytes(fields);
    return true;
}

static const CampaignVerb *find_verb(int argc, char **argv, int *operands, GError **error)
{
    for (const CampaignVerb *verb = verbs; argc > 1 && verb < verbs + G_N_ELEMENTS(verbs); verb++) {
        if (!g_str_equal(verb->name, argv[1]))
            continue;
        *operands = (*verb->operands != '\0') + (strchr(verb->operands, ' ') != nullptr);
        if (argc >= 2 + *operands)
            return verb;
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    "Usage: etape campaign %s %s [FIELD=VALUE...]", verb->name, verb->operands);
        return nullptr;
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                "Give one of the verbs that \"etape campaign --help\" lists.");
    return nullptr;
}

static void print_answer(const char *answer, const CampaignVerb *verb)
{
    g_autoptr(json_t) json = verb->verbatim ? nullptr : json_loads(answer, 0, nullptr);
    g_autofree char *outline = json ? (verb->tell ? verb->tell : outline_json)(json) : nullptr;
    const char *text = outline ? outline : answer;
    printf("%s%s", text, g_str_has_suffix(text, "\n") ? "" : "\n");
}

static char *ask(Request request, const CampaignVerb *verb, char **operands, char **words,
                 GError **error)
{
    g_autoptr(json_t) fields = json_object();
    for (; *words; words++)
        if (!add_field(fields, *words, error))
            return nullptr;
    g_autofree char *path = make_path(verb, operands, fields);
    g_autoptr(GBytes) body = nullptr;
    if (!make_body(verb, operands, fields, &body, error))
        return nullptr;
    return client_send((Request){request.url, request.token, verb->method, path, body}, error);
}

bool command_campaign(int argc, char **argv, GError **error)
{
    g_autofree char *url = nullptr;
    g_autofree char *token_file = nullptr;
    gboolean as_json = false;
    const GOptionEntry entries[] = {
        {"url", 0, 0, G_OPTION_ARG_FILENAME, &url, "The daemon (ETAPE_URL, or " DEFAULT_URL ")",
         "URL"},
        {"token-file", 0, 0, G_OPTION_ARG_FILENAME, &token_file,
         "A GM's, a seat's or the operator's token", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the answer as JSON", nullptr},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *help = summary();
    int operands = 0;
    const CampaignVerb *found = command_parse(&argc, &argv, "VERB [OPERAND...] [FIELD=VALUE...]",
                                              help, entries, ANY_OPERANDS, error)
                                    ? find_verb(argc, argv, &operands, error)
                                    : nullptr;
    g_autofree char *token =
        found && token_file ? text_read_file(token_file, error) : g_strdup(g_getenv("ETAPE_TOKEN"));
    if (!found || (token_file && !token))
        return false;
    CampaignVerb verb = *found;
    verb.verbatim |= as_json;
    if (as_json && g_str_has_suffix(verb.path, ".txt"))
        verb.path = OF "/reports/*.json";

    const char *usual = g_getenv("ETAPE_URL") ? g_getenv("ETAPE_URL") : DEFAULT_URL;
    Request request = {url ? url : usual, .token = token && *g_strstrip(token) ? token : nullptr};
    g_autofree char *answer = ask(request, &verb, argv + 2, argv + 2 + operands, error);
    if (answer)
        print_answer(answer, &verb);
    return answer &&
           (fflush(stdout) == 0 || FAIL(error, PROBLEM_UNAVAILABLE,
                                        "The answer could not be written: %s.", g_strerror(errno)));
}
