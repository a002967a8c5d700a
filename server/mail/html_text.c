#include "server/mail/html_text.h"

#include <glib.h>
#include <libxml/HTMLparser.h>

enum { HTML_BYTES_MAX = 1024 * 1024 };

typedef struct {
    GString *out;
    int quoted, preformatted; /* how many such elements are open */
} Writer;

static bool is_one_of(const xmlNode *node, const char *const *names)
{
    return node->type == XML_ELEMENT_NODE && g_strv_contains(names, (const char *)node->name);
}
#define IS(node, ...) is_one_of(node, (const char *const[]){__VA_ARGS__, nullptr})

static bool attribute_has(const xmlNode *node, const char *name, const char *part)
{
    xmlChar *value =
        node->type == XML_ELEMENT_NODE ? xmlGetProp(node, (const xmlChar *)name) : nullptr;
    bool has = value && strstr((const char *)value, part);
    xmlFree(value);
    return has;
}

static bool at_line_start(const Writer *writer)
{
    return writer->out->len == 0 || writer->out->str[writer->out->len - 1] == '\n';
}

static void write_text(Writer *writer, const char *text)
{
    for (; *text; text++) {
        bool blank = g_ascii_isspace(*text) && !(writer->preformatted && *text == '\n');
        if (at_line_start(writer) && blank)
            continue;
        if (at_line_start(writer) && writer->quoted)
            g_string_append(writer->out, "> ");
        g_string_append_c(writer->out, blank ? ' ' : *text);
    }
}

/* `way` is 1 on entering the node and -1 on leaving it. */
static void cross(Writer *writer, const xmlNode *node, int way)
{
    if (IS(node, "div", "p", "li", "tr", "blockquote", "pre", "h1", "h2", "h3", "dt", "dd", "hr") &&
        !at_line_start(writer))
        g_string_append_c(writer->out, '\n');
    if (IS(node, "blockquote") || attribute_has(node, "class", "gmail_quote") ||
        attribute_has(node, "class", "yahoo_quoted"))
        writer->quoted += way;
    if (IS(node, "pre") || attribute_has(node, "style", "white-space:pre") ||
        attribute_has(node, "style", "white-space: pre"))
        writer->preformatted += way;
    if (way < 0)
        return;
    /* Outlook does not enclose what it quotes: all that follows its heading is. */
    writer->quoted += attribute_has(node, "id", "divRplyFwdMsg");
    if (IS(node, "br"))
        g_string_append_c(writer->out, '\n');
    else if (node->type == XML_TEXT_NODE && node->content)
        write_text(writer, (const char *)node->content);
}

char *html_to_text(const char *html)
{
    Writer writer = {.out = g_string_new(nullptr)};
    xmlDoc *document = htmlReadMemory(html, (int)strnlen(html, HTML_BYTES_MAX), nullptr, "UTF-8",
                                      HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                          HTML_PARSE_IGNORE_ENC);
    for (const xmlNode *node = xmlDocGetRootElement(document);
         node && node->type != XML_HTML_DOCUMENT_NODE;) {
        cross(&writer, node, 1);
        if (node->type == XML_ELEMENT_NODE && node->children &&
            !IS(node, "head", "style", "script")) {
            node = node->children;
            continue;
        }
        for (cross(&writer, node, -1); !node->next && node->parent->type == XML_ELEMENT_NODE;
             cross(&writer, node, -1))
            node = node->parent;
        node = node->next;
    }
    xmlFreeDoc(document);
    g_autofree char *text = g_string_free(writer.out, false);
    return g_utf8_make_valid(text, -1);
}
