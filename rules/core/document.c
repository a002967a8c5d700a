#include "rules/core/document.h"

#include "rules/core/words.h"

enum { NAME_MAX_LETTERS = 120, SHOWN_MAX_LETTERS = 60 };

Node node_root(Arena *arena, json_t *json, GPtrArray *faults)
{
    return (Node){.arena = arena, .faults = faults, .json = json};
}

Node node_field(const Node *node, const char *key)
{
    if (!key)
        return *node;
    json_t *json = json_object_get(node->json, key);
    return (Node){node->arena, node->faults, json_is_null(json) ? nullptr : json, node, key, 0};
}

Node node_item(const Node *node, int index)
{
    return (Node){node->arena, node->faults, json_array_get(node->json, index),
                  node,        nullptr,      index};
}

static GString *path_of(const Node *node)
{
    GString *path = g_string_new(nullptr);
    for (; node->parent; node = node->parent) {
        g_autofree char *part =
            node->key ? g_strconcat(node->parent->parent ? "." : "", node->key, nullptr)
                      : g_strdup_printf("[%zu]", node->index);
        g_string_prepend(path, part);
    }
    return path;
}

void node_fault(const Node *node, const char *key, const char *format, ...)
{
    if (node->faults->len >= DOCUMENT_FAULTS_MAX)
        return;
    Node field = node_field(node, key);
    GString *fault = path_of(&field);
    if (fault->len > 0)
        g_string_append(fault, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(fault, format, arguments);
    va_end(arguments);
    g_ptr_array_add(node->faults, g_string_free(fault, false));
}

bool node_has(const Node *node, const char *key)
{
    return node_field(node, key).json != nullptr;
}

bool node_require(const Node *node, const char *key)
{
    if (!node_has(node, key))
        node_fault(node, key, "this is missing.");
    return node_has(node, key);
}

/* Reports `typed` as not being one of `choices`, with the likeliest or else all of them. */
static void refuse_word(const Node *node, const char *what, const char *typed,
                        const char *const *choices)
{
    if (node->faults->len >= DOCUMENT_FAULTS_MAX)
        return;
    g_autofree char *shown =
        g_utf8_substring(typed, 0, MIN(g_utf8_strlen(typed, -1), SHOWN_MAX_LETTERS));
    g_autoptr(GString) all = g_string_new(nullptr);
    Guess guess = guess_start(words_fold(node->arena, shown));
    int count = (int)g_strv_length((char **)choices);
    for (int i = 0; i < count; i++) {
        guess_offer(&guess, choices[i], choices[i]);
        words_append_choice(all, choices[i], i, count);
    }
    if (guess.best)
        node_fault(node, nullptr, "unknown %s \"%s\". Did you mean \"%s\"?", what, shown,
                   (const char *)guess.best);
    else
        node_fault(node, nullptr, "unknown %s \"%s\". Use %s.", what, shown, all->str);
}

bool node_object(const Node *node, const char *const *known)
{
    if (!json_is_object(node->json)) {
        node_fault(node, nullptr, "an object in {braces} is needed here.");
        return false;
    }
    for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at))
        if (!g_strv_contains(known, json_object_iter_key(at)))
            refuse_word(node, "field", json_object_iter_key(at), known);
    return true;
}

int node_length(const Node *node, int limit, const char *things)
{
    size_t length = json_array_size(node->json);
    if (node->json && !json_is_array(node->json))
        node_fault(node, nullptr, "a list of %s in [brackets] is needed here.", things);
    if (length <= (size_t)limit)
        return (int)length;
    g_autoptr(GString) most = g_string_new(nullptr);
    words_append_number(most, limit);
    node_fault(node, nullptr, "the limit is %s %s, and there are %zu.", most->str, things, length);
    return 0;
}

int node_number(const Node *node, const char *key, int min, int max, int absent)
{
    json_t *json = node_field(node, key).json;
    if (!json)
        return absent;
    double value = json_number_value(json);
    if (json_is_number(json) && value >= min && value <= max && value == (int)value)
        return (int)value;
    node_fault(node, key, "this must be a whole number from %d to %d%s.", min, max,
               json_is_string(json) ? ", without quotes" : "");
    return absent;
}

bool node_switch(const Node *node, const char *key, bool absent)
{
    json_t *json = node_field(node, key).json;
    if (json && !json_is_boolean(json))
        node_fault(node, key, "this must be true or false.");
    return json_is_boolean(json) ? json_is_true(json) : absent;
}

int node_choice(const Node *node, const char *key, const char *const *choices, int absent)
{
    const char *text = node_name(node, key, nullptr);
    if (!text)
        return absent;
    for (int i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(choices[i], text) == 0)
            return i;
    Node field = node_field(node, key);
    refuse_word(&field, "value", text, choices);
    return absent;
}

const char *node_text(const Node *node, const char *key, int limit, const char *absent)
{
    json_t *json = node_field(node, key).json;
    if (!json)
        return absent;
    if (!json_is_string(json))
        node_fault(node, key, "text in \"quotes\" is needed here.");
    else if (g_utf8_strlen(json_string_value(json), -1) > limit)
        node_fault(node, key, "the limit is %d characters.", limit);
    else
        return arena_text(node->arena, json_string_value(json));
    return absent;
}

const char *node_name(const Node *node, const char *key, const char *absent)
{
    const char *text = node_text(node, key, NAME_MAX_LETTERS, nullptr);
    if (!text)
        return absent;
    const char *name = words_tidy(node->arena, text);
    if (*name)
        return name;
    node_fault(node, key, "this is blank.");
    return absent;
}

char *node_faults_text(GPtrArray *faults)
{
    GString *text = g_string_new(nullptr);
    EACH (const char, fault, faults)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", fault);
    return g_string_free(text, false);
}
