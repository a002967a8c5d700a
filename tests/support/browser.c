#include "tests/support/browser.h"

#include "tests/suites.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/wait.h>

enum { PATIENCE_SECONDS = 30 };

/* The values of Chromium's content settings. */
enum { ALLOW = 1, BLOCK = 2 };

struct Browser {
    Arena *arena;
    Screen screen;
    GPid driver;
    const char *url; /* of the driver, and then of the session */
    const char *downloads;
};

/* Takes `body`, and returns the answer's value. */
static json_t *command(Browser *browser, const char *method, const char *path, json_t *body)
{
    g_autoptr(json_t) owned = body;
    g_autofree char *sent = owned ? json_dumps(owned, 0) : nullptr;
    Answer answer =
        http_call(method, arena_printf(browser->arena, "%s%s", browser->url, path), nullptr, sent);
    arena_own(browser->arena, ARENA_COPY(browser->arena, &answer, 1), (GDestroyNotify)answer_clear);
    ck_assert_msg(answer.status == 200, "%s %.300s: %.600s", path, sent ? sent : "", answer.text);
    return json_object_get(answer.json, "value");
}

static void start_driver(Browser *browser, const char *folder)
{
    static const char announcement[] = "successfully on port ";
    const char *path = arena_printf(browser->arena, "%s/driver.log", folder);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TZ", "America/New_York", true);
    environment = g_environ_setenv(environment, "TMPDIR", folder, true);
    int log = g_open(path, O_WRONLY | O_CREAT, 0600);
    ck_assert(g_spawn_async_with_fds(nullptr, (char *[]){"chromedriver", "--port=0", nullptr},
                                     environment, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                     nullptr, nullptr, &browser->driver, -1, log, log, nullptr));
    close(log);
    while (!browser->url) {
        g_usleep(20'000);
        g_autofree char *said = read_text(path);
        const char *port = strstr(said, announcement);
        if (port && strchr(port, '\n'))
            browser->url =
                arena_printf(browser->arena, "http://127.0.0.1:%d",
                             (int)g_ascii_strtoll(port + strlen(announcement), nullptr, 10));
    }
}

Browser *browser_open(Screen screen)
{
    Arena *arena = arena_new();
    Browser *browser = ARENA_NEW(arena, Browser, 1);
    *browser = (Browser){arena, .screen = screen};
    g_autofree char *folder = scratch_folder();
    start_driver(browser, folder);

    /* Every other name fails at once, so the browser can reach nothing but the test's own servers.
     */
    json_t *arguments =
        json_pack("[sssssssss]", "--headless", "--disable-gpu", "--disable-quic",
                  "--disable-dev-shm-usage", "--disable-background-networking",
                  "--disable-component-update", "--no-proxy-server", "--window-size=1360,1000",
                  "--host-resolver-rules=MAP " INSECURE_HOST
                  " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (geteuid() == 0)
        json_array_append_new(arguments, json_string("--no-sandbox"));
    json_t *options = json_pack("{so}", "args", arguments);
    if (screen == PHONE)
        json_object_set_new(options, "mobileEmulation",
                            json_pack("{s{si si si sb}}", "deviceMetrics", "width", 375, "height",
                                      720, "pixelRatio", 2, "touch", true));
    browser->downloads = arena_text(arena, folder);
    json_object_set_new(options, "prefs",
                        json_pack("{ss si si}", "download.default_directory", folder,
                                  "profile.default_content_setting_values.automatic_downloads",
                                  ALLOW, "profile.managed_default_content_settings.javascript",
                                  screen == DESKTOP_WITHOUT_SCRIPTS ? BLOCK : ALLOW));
    const json_t *session =
        command(browser, "POST", "/session",
                json_pack("{s{s{so s{ss} s{si}}}}", "capabilities", "alwaysMatch",
                          "goog:chromeOptions", options, "goog:loggingPrefs", "browser", "SEVERE",
                          "timeouts", "implicit", PATIENCE_SECONDS * 1000));
    browser->url =
        arena_printf(arena, "%s/session/%s", browser->url, field_text(session, "sessionId"));
    return browser;
}

void browser_close(Browser *browser)
{
    const json_t *log = command(browser, "POST", "/se/log", json_pack("{ss}", "type", "browser"));
    command(browser, "DELETE", "", nullptr);
    kill(browser->driver, SIGTERM);
    waitpid(browser->driver, nullptr, 0);
    for (size_t i = 0; i < json_array_size(log); i++) {
        const json_t *entry = json_array_get(log, i);
        /* A refusal that a test has provoked is logged too. */
        ck_assert_msg(strstr(field_text(entry, "message"), "with a status of 4"), "%s",
                      field_text(entry, "message"));
    }
    arena_unref(browser->arena);
}

void browser_go(Browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    command(browser, "POST", "/url", json_pack("{so}", "url", json_vsprintf(format, arguments)));
    va_end(arguments);
}

const char *browser_eval(Browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *expression = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return json_string_value(command(
        browser, "POST", "/execute/sync",
        json_pack("{so s[]}", "script", json_sprintf("return String(%s)", expression), "args")));
}

void browser_expect(Browser *browser, const char *selector, const char *text)
{
    g_autoptr(GTimer) timer = g_timer_new();
    for (;; g_usleep(30'000)) {
        const char *shown =
            browser_eval(browser,
                         "(e => e && e.checkVisibility() ? (e.value ?? e.innerText ?? "
                         "e.textContent) : '(not shown)')(document.querySelector(`%s`))",
                         selector);
        if (strstr(shown, text))
            return;
        ck_assert_msg(g_timer_elapsed(timer, nullptr) < PATIENCE_SECONDS,
                      "%s lacks \"%s\": %.1500s", selector, text, shown);
    }
}

/* The order desk's first check moves what is below it, and a click would then miss. */
static void let_page_settle(Browser *browser)
{
    enum { TRIES = 100 };
    static const char state[] =
        "document.querySelector('#lines + .findings:empty') ? 'checking' : 'settled'";
    for (int i = 0; i < TRIES && g_str_equal(browser_eval(browser, state), "checking"); i++)
        g_usleep(30'000);
}

static void act_on(Browser *browser, const char *strategy, const char *query, const char *action,
                   json_t *body)
{
    let_page_settle(browser);
    json_t *found = command(browser, "POST", "/element",
                            json_pack("{ss ss}", "using", strategy, "value", query));
    const char *id = json_string_value(json_object_iter_value(json_object_iter(found)));
    command(browser, "POST", arena_printf(browser->arena, "/element/%s/%s", id, action), body);
}

void browser_press(Browser *browser, const char *label)
{
    act_on(browser, "xpath",
           arena_printf(browser->arena, "//*[self::button or self::a][not(@hidden)][. = \"%s\"]",
                        label),
           "click", json_object());
}

void browser_click(Browser *browser, const char *selector)
{
    act_on(browser, "css selector", selector, "click", json_object());
}

void browser_type(Browser *browser, const char *selector, const char *keys)
{
    act_on(browser, "css selector", selector, "value", json_pack("{ss}", "text", keys));
}

void browser_fill(Browser *browser, const char *selector, const char *text)
{
    static const char select_all[] = "\uE009a\uE000";
    browser_type(browser, selector, arena_printf(browser->arena, "%s%s", select_all, text));
}

const char *browser_download(Browser *browser, const char *name)
{
    const char *path = arena_printf(browser->arena, "%s/%s", browser->downloads, name);
    GStatBuf file;
    WAIT_UNTIL(g_stat(path, &file) == 0 && file.st_size > 0);
    return path;
}

typedef struct {
    int x, y;
} Pixel;

/* Where on the screen a point is: a JavaScript expression in `map` and its `frame`. */
static Pixel locate(Browser *browser, const char *point)
{
    char *rest = nullptr;
    const char *both = browser_eval(browser,
                                    "(map => { map.scrollIntoView({block: 'center'}); const frame "
                                    "= map.getBoundingClientRect();"
                                    " const at = %s; return [at.x, at.y].map(Math.round); "
                                    "})(document.querySelector('svg.map'))",
                                    point);
    int x = (int)g_ascii_strtoll(both, &rest, 10);
    return (Pixel){x, (int)g_ascii_strtoll(rest + 1, nullptr, 10)};
}

static void stroke(Browser *browser, Pixel from, Pixel to)
{
    json_t *steps =
        json_pack("[{ss si si} {ss si} {ss si si si} {ss si}]", "type", "pointerMove", "x", from.x,
                  "y", from.y, "type", "pointerDown", "button", 0, "type", "pointerMove", "x", to.x,
                  "y", to.y, "duration", 30, "type", "pointerUp", "button", 0);
    command(browser, "POST", "/actions",
            json_pack("{s[{ss ss s{ss} so}]}", "actions", "type", "pointer", "id", "hand",
                      "parameters", "pointerType", browser->screen == PHONE ? "touch" : "mouse",
                      "actions", steps));
}

#define MIDDLE "({x: frame.x + frame.width / 2, y: frame.y + frame.height / 2})"

void browser_drag(Browser *browser, int across, int down)
{
    Pixel middle = locate(browser, MIDDLE);
    stroke(browser, middle, (Pixel){middle.x + across, middle.y + down});
}

static const char *centre_of(const Browser *browser, const char *square)
{
    enum { CELL = 40 };
    Square parsed = square_parse(square);
    return arena_printf(browser->arena, "new DOMPoint(%d, %d).matrixTransform(map.getScreenCTM())",
                        square_x(parsed) * CELL + CELL / 2, square_y(parsed) * CELL + CELL / 2);
}

void browser_stroke(Browser *browser, const char *from, const char *to)
{
    Pixel start = locate(browser, centre_of(browser, from));
    stroke(browser, start, locate(browser, centre_of(browser, to)));
}

void browser_tap(Browser *browser, const char *square)
{
    enum { DRAG_MAX = 100 };
    const char *centre = centre_of(browser, square);
    for (;;) {
        Pixel at = locate(browser, centre);
        Pixel middle = locate(browser, MIDDLE);
        Pixel corner = locate(browser, "frame");
        if (ABS(at.x - middle.x) < middle.x - corner.x - 5 &&
            ABS(at.y - middle.y) < middle.y - corner.y - 5) {
            stroke(browser, at, at);
            return;
        }
        browser_drag(browser, CLAMP(middle.x - at.x, -DRAG_MAX, DRAG_MAX),
                     CLAMP(middle.y - at.y, -DRAG_MAX, DRAG_MAX));
    }
}

static void save(const Browser *browser, const char *name, const char *extension,
                 const char *encoded)
{
    size_t size = 0;
    g_autofree guchar *bytes = g_base64_decode(encoded, &size);
    const char *path =
        arena_printf(browser->arena, "%s/%s-%s.%s", g_getenv("ETAPE_SCREENSHOTS"), name,
                     browser->screen == PHONE ? "phone" : "desktop", extension);
    ck_assert(g_file_set_contents(path, (const char *)bytes, (gssize)size, nullptr));
}

void browser_inspect(Browser *browser, const char *name)
{
    ck_assert_msg(
        g_str_equal(
            browser_eval(
                browser,
                "document.documentElement.scrollWidth <= document.documentElement.clientWidth"),
            "true"),
        "%s is wider than the screen", name);
    ck_assert_str_eq(browser_eval(browser, "document.querySelectorAll('h1').length"), "1");
    ck_assert_str_eq(browser_eval(browser, "[...document.querySelectorAll('a, button, input, "
                                           "select, textarea, svg:not([aria-hidden])')]"
                                           ".filter(e => !(e.ariaLabel || e.labels?.length || "
                                           "e.matches('a, button') && e.textContent.trim()))"
                                           ".map(e => e.outerHTML)"),
                     "");
    if (!g_getenv("ETAPE_SCREENSHOTS"))
        return;
    const json_t *picture = command(browser, "POST", "/goog/cdp/execute",
                                    json_pack("{ss s{sb}}", "cmd", "Page.captureScreenshot",
                                              "params", "captureBeyondViewport", true));
    save(browser, name, "png", field_text(picture, "data"));
    if (browser->screen == DESKTOP_WITHOUT_SCRIPTS)
        save(browser, name, "pdf",
             json_string_value(command(browser, "POST", "/print", json_object())));
}
