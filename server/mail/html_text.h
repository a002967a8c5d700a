/* An HTML-only mail as the plain text that its writer saw, with "> " before what was quoted. */
#pragma once

/* Only the first megabyte is read. */
char *html_to_text(const char *html);
