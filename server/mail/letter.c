#include "server/mail/letter.h"

#include "rules/core/words.h"
#include "server/base/text.h"
#include "server/mail/html_text.h"
#include "server/mail/screen.h"

#include "server/mail/mime.h"

enum { PARTS_MAX = 16, PART_BYTES_MAX = 1024 * 1024, ENVELOPE_BYTES_MAX = 512 };

static const char *header_of(GMimeMessage *message, const char *name)
{
    return g_mime_object_get_header(GMIME_OBJECT(message), name);
}

static bool starts_with_any(const char *text, const char *const *starts)
{
    for (; text && *starts; starts++)
        if (g_ascii_strncasecmp(text, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}
#define STARTS_WITH(text, ...) starts_with_any(text, (const char *const[]){__VA_ARGS__, nullptr})

static bool is_automatic(GMimeMessage *message, const char *from)
{
    static const char *const telltales[] = {"X-Autoreply", "X-Autorespond", "X-Failed-Recipients",
                                            "List-Id"};
    for (size_t i = 0; i < G_N_ELEMENTS(telltales); i++)
        if (header_of(message, telltales[i]))
            return true;
    GMimeObject *body = g_mime_message_get_mime_part(message);
    return (header_of(message, "Auto-Submitted") &&
            !STARTS_WITH(header_of(message, "Auto-Submitted"), "no")) ||
           STARTS_WITH(header_of(message, "Precedence"), "bulk", "junk", "list", "auto_reply") ||
           STARTS_WITH(header_of(message, "Return-Path"), "<>") ||
           STARTS_WITH(from, "mailer-daemon@") ||
           STARTS_WITH(g_mime_message_get_subject(message), "Automatic reply:", "Out of office",
                       "Auto:", "Autoreply") ||
           (body && g_mime_content_type_is_type(g_mime_object_get_content_type(body), "multipart",
                                                "report"));
}

static void add_addresses(Letter *letter, GPtrArray *into, InternetAddressList *list)
{
    for (int i = 0; list && i < internet_address_list_length(list); i++) {
        InternetAddress *address = internet_address_list_get_address(list, i);
        const char *text =
            INTERNET_ADDRESS_IS_MAILBOX(address)
                ? internet_address_mailbox_get_idn_addr(INTERNET_ADDRESS_MAILBOX(address))
                : nullptr;
        if (text && g_str_is_ascii(text))
            g_ptr_array_add(into, (char *)arena_text(letter->arena, text));
    }
}

static void read_addresses(Letter *letter, GMimeMessage *message, const char *recipient)
{
    GPtrArray *senders = arena_list(letter->arena);
    add_addresses(letter, senders, g_mime_message_get_from(message));
    letter->from = senders->len == 1 ? senders->pdata[0] : nullptr;
    const char *delivered[] = {recipient, header_of(message, "X-Original-To"),
                               header_of(message, "Delivered-To")};
    for (size_t i = 0; i < G_N_ELEMENTS(delivered); i++) {
        g_autoptr(InternetAddressList) list =
            delivered[i] && strlen(delivered[i]) <= ENVELOPE_BYTES_MAX
                ? internet_address_list_parse(nullptr, delivered[i])
                : nullptr;
        add_addresses(letter, letter->recipients, list);
    }
    add_addresses(letter, letter->recipients, g_mime_message_get_to(message));
    add_addresses(letter, letter->recipients, g_mime_message_get_cc(message));
}

/* RFC 3676: a line that ends with a space runs on into the next, if that is quoted as deeply. */
static const char *join_flowed(Arena *arena, const char *text, bool delete_space)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) out = g_string_new(nullptr);
    size_t open_depth = 0;
    bool open = false;
    for (char **line = lines; *line; line++) {
        size_t depth = strspn(*line, ">");
        const char *rest = *line + depth + ((*line)[depth] == ' ');
        if (!open || depth != open_depth || !*rest)
            g_string_append_printf(out, "%s%.*s", line > lines ? "\n" : "", (int)depth, *line);
        open = g_str_has_suffix(rest, " ") && !g_str_equal(rest, "-- ");
        open_depth = depth;
        g_string_append_len(out, rest, (gssize)strlen(rest) - (open && delete_space));
    }
    return arena_text(arena, out->str);
}

static const char *text_of(Letter *letter, GMimeObject *part)
{
    g_autofree char *given = g_mime_text_part_get_text(GMIME_TEXT_PART(part));
    g_autoptr(GBytes) bytes = g_bytes_new_static(given, given ? strlen(given) : 0);
    g_autofree char *decoded = text_decode(bytes, "The mail", nullptr);
    g_autoptr(GString) text = g_string_new(nullptr);
    for (const char *at = decoded; at && *at && text->len < PART_BYTES_MAX; at++)
        if (*at != '\r' || at[1] != '\n')
            g_string_append_c(text, *at == '\r' ? '\n' : *at);
    const char *valid_end = nullptr;
    g_utf8_validate(text->str, -1, &valid_end);
    g_string_truncate(text, valid_end - text->str);
    if (!STARTS_WITH(g_mime_object_get_content_type_parameter(part, "format"), "flowed"))
        return arena_text(letter->arena, text->str);
    return join_flowed(letter->arena, text->str,
                       STARTS_WITH(g_mime_object_get_content_type_parameter(part, "delsp"), "yes"));
}

static void read_part(GMimeObject *, GMimeObject *part, void *context)
{
    Letter *letter = context;
    GMimeContentType *type = g_mime_object_get_content_type(part);
    GMimeDataWrapper *content =
        GMIME_IS_PART(part) ? g_mime_part_get_content(GMIME_PART(part)) : nullptr;
    if (!content || letter->parts->len == PARTS_MAX ||
        g_mime_content_type_is_type(type, "image", "*"))
        return;
    bool html = g_mime_content_type_is_type(type, "text", "html");
    const char **body = html ? &letter->html : &letter->plain;
    bool is_body = !*body && !g_mime_part_is_attachment(GMIME_PART(part)) &&
                   (html || g_mime_content_type_is_type(type, "text", "plain"));
    if (is_body)
        *body = text_of(letter, part);
    if (html)
        return;
    g_autoptr(GMimeStream) stream = g_mime_stream_mem_new();
    g_mime_data_wrapper_write_to_stream(content, stream);
    const GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));
    if (bytes->len == 0 || bytes->len > PART_BYTES_MAX)
        return;
    GBytes *kept = arena_own(letter->arena, g_bytes_new(bytes->data, bytes->len),
                             (GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(letter->parts, kept);
    if (is_body)
        letter->plain_part = kept;
}

/* Of what a second delivery leaves alone: servers add headers, and change encodings and line ends.
 */
static Postmark postmark_of(const Letter *letter, GMimeMessage *message, Instant now)
{
    const char *marks[] = {letter->from,
                           g_mime_message_get_message_id(message),
                           header_of(message, "Date"),
                           header_of(message, "To"),
                           letter->subject,
                           letter->plain,
                           letter->html};
    g_autoptr(GString) all = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        g_string_append_printf(
            all, "%s\f", marks[i] ? g_strchomp((char *)arena_text(letter->arena, marks[i])) : "");
    EACH (GBytes, part, letter->parts)
        if (!marks[1])
            g_string_append_printf(all, "%u\f", g_bytes_hash(part));
    GDateTime *date = g_mime_message_get_date(message);
    return (Postmark){token_hash(all->str),
                      date ? MAX(g_date_time_to_unix(date) * G_USEC_PER_SEC, 1) : now, false};
}

Letter *letter_read(GBytes *raw, const char *recipient, Instant now)
{
    if (!screen_passes(raw))
        return nullptr;
    g_autoptr(GMimeStream) stream =
        g_mime_stream_mem_new_with_buffer(g_bytes_get_data(raw, nullptr), g_bytes_get_size(raw));
    g_autoptr(GMimeParser) parser = g_mime_parser_new_with_stream(stream);
    g_autoptr(GMimeMessage) message = g_mime_parser_construct_message(parser, nullptr);
    if (!message)
        return nullptr;
    Arena *arena = arena_new();
    Letter *letter = ARENA_NEW(arena, Letter, 1);
    *letter = (Letter){arena, .recipients = arena_list(arena), .parts = arena_list(arena)};
    read_addresses(letter, message, recipient);
    g_autofree char *subject = g_utf8_make_valid(
        g_mime_message_get_subject(message) ? g_mime_message_get_subject(message) : "", -1);
    letter->subject = words_tidy(arena, subject);
    letter->automatic = is_automatic(message, letter->from);
    if (g_mime_message_get_mime_part(message))
        g_mime_message_foreach(message, read_part, letter);
    letter->postmark = postmark_of(letter, message, now);
    return letter;
}

void letter_free(Letter *letter)
{
    arena_unref(letter->arena);
}

const char *letter_text(Letter *letter)
{
    bool blank = !letter->plain || !letter->plain[strspn(letter->plain, " \t\n")];
    if (blank && letter->html)
        letter->plain = arena_own(letter->arena, html_to_text(letter->html), g_free);
    return letter->plain ? letter->plain : "";
}
