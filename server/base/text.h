/* Bytes from outside, as text and as JSON. */
#pragma once

#include "rules/core/document.h"
#include "server/base/problem.h"

/* Call once, before any thread starts. */
void text_init(void);

/* UTF-8 or Windows-1252 bytes as UTF-8, without a byte-order mark. `what` names them in errors. */
char *text_decode(GBytes *bytes, const char *what, GError **error);

char *text_read_file(const char *path, GError **error);

json_t *text_parse_json(GBytes *bytes, const char *what, GError **error);

GBytes *text_gzip(GBytes *bytes);

/* Takes `text`, and leaves its terminator out of the bytes. */
GBytes *text_to_bytes(char *text);

/* A JSON document that is being read with the node_ functions. */
typedef struct {
    Node root;
} Form;

Form form_open(json_t *json);
void form_clear(Form *form);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Form, form_clear)

/* Fails with every fault that reading has found. */
bool form_check(const Form *form, GError **error);

/* Whether this is one plain address, such as name@example.org, that is safe to put in a header. */
bool text_is_email(const char *text);

/* An address that is given replaces `*email`, and a null clears it. */
void form_read_email(const Node *node, const char *key, char **email);

/* A write callback for libcurl, which appends to a GString. */
size_t text_collect(const char *data, size_t size, size_t count, void *text);
