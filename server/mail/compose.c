#include "server/mail/compose.h"

#include "server/mail/mime.h"

static GMimeObject *text_part(const char *subtype, const char *text)
{
    GMimeTextPart *part = g_mime_text_part_new_with_subtype(subtype);
    g_autoptr(GMimeStream) stream = g_mime_stream_mem_new_with_buffer(text, strlen(text));
    g_autoptr(GMimeDataWrapper) content =
        g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT);
    g_mime_part_set_content(GMIME_PART(part), content);
    g_mime_text_part_set_charset(part, "utf-8");
    g_mime_part_set_content_encoding(GMIME_PART(part), GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
    return GMIME_OBJECT(part);
}

static GMimeObject *map_part(GBytes *png)
{
    GMimePart *part = g_mime_part_new_with_type("image", "png");
    g_autoptr(GMimeStream) stream =
        g_mime_stream_mem_new_with_buffer(g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
    g_autoptr(GMimeDataWrapper) content =
        g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT);
    g_mime_part_set_content(part, content);
    g_mime_part_set_content_encoding(part, GMIME_CONTENT_ENCODING_BASE64);
    g_mime_part_set_content_id(part, "map@etape");
    g_mime_part_set_filename(part, "map.png");
    g_mime_object_set_disposition(GMIME_OBJECT(part), GMIME_DISPOSITION_INLINE);
    return GMIME_OBJECT(part);
}

/* Takes both parts. */
static GMimeObject *pair(const char *subtype, GMimeObject *first, GMimeObject *second)
{
    GMimeMultipart *both = g_mime_multipart_new_with_subtype(subtype);
    g_mime_multipart_add(both, first);
    g_mime_multipart_add(both, second);
    g_object_unref(first);
    g_object_unref(second);
    return GMIME_OBJECT(both);
}

static GMimeObject *body_of(const Draft *draft)
{
    GMimeObject *text = text_part("plain", draft->text);
    if (!draft->html)
        return text;
    GMimeObject *illustrated =
        pair("related", text_part("html", draft->html), map_part(draft->map));
    g_mime_object_set_content_type_parameter(illustrated, "type", "text/html");
    return pair("alternative", text, illustrated);
}

static void set_header(GMimeMessage *message, const char *name, const char *value)
{
    g_mime_object_set_header(GMIME_OBJECT(message), name, value, "utf-8");
}

/* Every value here is the server's own, or an address that the GM gave and that was checked. */
static void set_headers(GMimeMessage *message, const char *from, const Outgoing *mail,
                        const Draft *draft)
{
    const char *domain = strchr(from, '@');
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(mail->queued_at / G_USEC_PER_SEC);
    g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_FROM, "Étape", from);
    g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, nullptr, mail->recipient);
    if (draft->reply_to)
        g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_REPLY_TO, nullptr, draft->reply_to);
    g_mime_message_set_subject(message, draft->subject, "utf-8");
    g_mime_message_set_date(message, date);
    g_mime_message_set_message_id(message,
                                  arena_printf(draft->arena, "%s%s", mail->message_id, domain));

    /* All of a campaign's mail answers one message that was never sent, and so makes one thread. */
    const char *thread = arena_printf(draft->arena, "<campaign.%s%s>", draft->slug, domain);
    set_header(message, "In-Reply-To", thread);
    set_header(message, "References", thread);
    bool answers = g_str_equal(mail->kind, MAIL_ANSWER) || g_str_equal(mail->kind, MAIL_RECEIPT);
    set_header(message, "Auto-Submitted", answers ? "auto-replied" : "auto-generated");
    set_header(message, "X-Auto-Response-Suppress", "All");
    if (!draft->unsubscribe)
        return;
    /* Set raw, since a long URL would otherwise be encoded, and no client would know it for one. */
    set_header(message, "List-Unsubscribe", "");
    GMimeHeader *header = g_mime_header_list_get_header(
        g_mime_object_get_header_list(GMIME_OBJECT(message)), "List-Unsubscribe");
    g_mime_header_set_raw_value(header, arena_printf(draft->arena, " <%s>\n", draft->unsubscribe));
    set_header(message, "List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
}

GBytes *compose_message(const char *from, const Outgoing *mail, const Draft *draft)
{
    g_autoptr(GMimeMessage) message = g_mime_message_new(false);
    set_headers(message, from, mail, draft);
    g_autoptr(GMimeObject) body = body_of(draft);
    g_mime_message_set_mime_part(message, body);
    g_autoptr(GMimeFormatOptions) format = g_mime_format_options_new();
    g_mime_format_options_set_newline_format(format, GMIME_NEWLINE_FORMAT_DOS);
    return text_to_bytes(g_mime_object_to_string(GMIME_OBJECT(message), format));
}
