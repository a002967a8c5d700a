#include "server/render/rule_book.h"

#include "server/base/embedded.h"

#include <cmark-gfm-core-extensions.h>

/* Gives each heading the anchor that the book's own links expect. */
static gboolean anchor_heading(const GMatchInfo *match, GString *out, void *)
{
    g_autofree char *level = g_match_info_fetch(match, 1);
    g_autofree char *words = g_match_info_fetch(match, 2);
    g_autofree char *anchor = g_strdelimit(g_ascii_strdown(words, -1), " ", '-');
    g_string_append_printf(out, "<h%s id=\"%s\">%s", level, anchor, words);
    return false;
}

/* The server has only some pages of the manual. Any other is named, for the reader to find. */
static gboolean mend_link(const GMatchInfo *match, GString *out, void *)
{
    g_autofree char *page = g_match_info_fetch(match, 1);
    g_autofree char *anchor = g_match_info_fetch(match, 2);
    g_autofree char *words = g_match_info_fetch(match, 3);
    g_autofree char *file = g_strconcat(page, ".md", nullptr);
    g_autoptr(GBytes) book = embedded_read("docs", file);
    if (book)
        g_string_append_printf(out, "<a href=\"/rules/%s%s\">%s</a>", page, anchor, words);
    else
        g_string_append_printf(out, "%s (<code>%s</code> in the manual)", words, file);
    return false;
}

char *rule_book_html(const char *name)
{
    /* The library keeps its extensions in globals. */
    static GMutex library;
    g_autofree char *file = g_strconcat(name, ".md", nullptr);
    g_autoptr(GBytes) book = embedded_read("docs", file);
    if (!book)
        return nullptr;
    g_mutex_lock(&library);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_SMART);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, g_bytes_get_data(book, nullptr), g_bytes_get_size(book));
    cmark_node *document = cmark_parser_finish(parser);
    g_autofree char *html =
        cmark_render_html(document, CMARK_OPT_SMART, cmark_parser_get_syntax_extensions(parser));
    cmark_node_free(document);
    cmark_parser_free(parser);
    g_mutex_unlock(&library);
    g_autoptr(GRegex) heading = g_regex_new("<h([23])>([A-Za-z ]+)", 0, 0, nullptr);
    g_autofree char *anchored =
        g_regex_replace_eval(heading, html, -1, 0, 0, anchor_heading, nullptr, nullptr);
    g_autoptr(GRegex) link =
        g_regex_new("<a href=\"([a-z-]+)\\.md([^\"]*)\">(.*?)</a>", G_REGEX_DOTALL, 0, nullptr);
    return g_regex_replace_eval(link, anchored, -1, 0, 0, mend_link, nullptr, nullptr);
}
