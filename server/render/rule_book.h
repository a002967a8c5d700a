/* The rule books in docs/, for reading on the web. */
#pragma once

/* A rule system's book as HTML, or nullptr if there is no such system. */
char *rule_book_html(const char *name);
