/* Real headless Chromium, driven through chromedriver. */
#pragma once

#include "tests/support/club.h"

typedef enum { DESKTOP, PHONE, DESKTOP_WITHOUT_SCRIPTS } Screen;

/* Plain http:// to this name reaches the loopback, but browsers do not count it as secure. */
#define INSECURE_HOST "club.test"

typedef struct Browser Browser;

/* Each has its own profile, and its clock is in New York. */
Browser *browser_open(Screen screen);

/* Fails if any page logged an error, as a broken script or a breach of its policy does. */
void browser_close(Browser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Browser, browser_close)

[[gnu::format(printf, 2, 3)]]
void browser_go(Browser *browser, const char *format, ...);

/* The value of a JavaScript expression, as text. The browser owns it. */
[[gnu::format(printf, 2, 3)]]
const char *browser_eval(Browser *browser, const char *format, ...);

/* Waits until the first element that matches shows `text`, or as a form field holds it. */
void browser_expect(Browser *browser, const char *selector, const char *text);

/* Clicks the button or link with exactly this text, or the first element that matches. */
void browser_press(Browser *browser, const char *label);
void browser_click(Browser *browser, const char *selector);
void browser_type(Browser *browser, const char *selector, const char *keys);

/* Types over what the field holds. */
void browser_fill(Browser *browser, const char *selector, const char *text);

/* Waits for a file of this name to be downloaded, and returns its path. */
const char *browser_download(Browser *browser, const char *name);

/* With a finger on a phone, and otherwise the mouse. A square out of view is first dragged in. */
void browser_tap(Browser *browser, const char *square);
void browser_drag(Browser *browser, int across, int down);

/* Drags in a line between two squares that are in view. */
void browser_stroke(Browser *browser, const char *from, const char *to);

/*
 * Fails if the page is wider than the screen or has a control with no name. With ETAPE_SCREENSHOTS
 * set to a folder, also saves a picture of it there, and a PDF of it printed.
 */
void browser_inspect(Browser *browser, const char *name);
