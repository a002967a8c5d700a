#include "server/mail/reply_text.h"

#include "rules/core/sheet.h"
#include "rules/core/words.h"

/* How many lines under "From:" a client's copy of the original's headers may go on for. */
enum { HEADER_BLOCK_LINES = 3 };

static bool is_label(const char *line, const char *const *labels)
{
    for (; *labels; labels++) {
        size_t length = strlen(*labels);
        const char *word = line + (*line == '*');
        if (g_ascii_strncasecmp(word, *labels, length) == 0 &&
            word[length + (word[length] == ' ')] == ':')
            return true;
    }
    return false;
}
#define IS_LABEL(line, ...) is_label(line, (const char *const[]){__VA_ARGS__, nullptr})

/* Whether a client that does not mark quoted lines has begun to copy the original here. */
static bool starts_original(const GPtrArray *lines, guint index)
{
    const char *line = lines->pdata[index];
    if (strstr(line, REPLY_MARKER) || g_str_has_prefix(line, "__________") ||
        (g_str_has_prefix(line, "--") &&
         (strstr(line, "Original") || strstr(line, "original") || strstr(line, "Forwarded"))))
        return true;
    for (guint next = index + 1; IS_LABEL(line, "From", "De", "Von", "Da", "Van") &&
                                 next < MIN(index + HEADER_BLOCK_LINES, lines->len);
         next++)
        if (IS_LABEL(lines->pdata[next], "Sent", "Date", "To", "Envoyé", "Enviado", "Enviado el",
                     "Gesendet", "Inviato", "Verzonden"))
            return true;
    return false;
}

ReplyText reply_text_split(Arena *arena, const char *text)
{
    g_auto(GStrv) raw = g_strsplit(text, "\n", -1);
    GPtrArray *lines = arena_list(arena);
    for (char **line = raw; *line; line++)
        g_ptr_array_add(lines, words_tidy(arena, *line));

    ReplyText reply = {arena_list(arena), arena_list(arena)};
    bool in_original = false;
    EACH (char, line, lines) {
        in_original |= *line != '>' && starts_original(lines, line_index);
        if (in_original || *line == '>')
            g_ptr_array_add(reply.quoted, line + strspn(line, "> "));
        /* A quotation parts the fresh lines round it, as a blank line does. */
        if (!in_original)
            g_ptr_array_add(reply.fresh, *line == '>' ? "" : line);
    }
    return reply;
}

const char *reply_text_join(Arena *arena, const GPtrArray *lines)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    EACH (const char, line, lines)
        g_string_append_printf(text, "%s\n", line);
    return arena_text(arena, text->str);
}

static MailCommand command_in(const char *line)
{
    static const char *const words[] = {[COMMAND_HELP] = "HELP",
                                        [COMMAND_STATUS] = "STATUS",
                                        [COMMAND_REPORT] = "REPORT",
                                        [COMMAND_LINK] = "LINK"};
    size_t length = strcspn(line, ".!?");
    for (MailCommand command = COMMAND_HELP; command <= COMMAND_LINK && strlen(line) <= length + 1;
         command++)
        if (length == strlen(words[command]) &&
            g_ascii_strncasecmp(line, words[command], length) == 0)
            return command;
    return COMMAND_NONE;
}

MailCommand reply_text_command(const ReplyText *reply, const char *subject)
{
    EACH (const char, line, reply->fresh)
        if (command_in(line) != COMMAND_NONE)
            return command_in(line);
    return command_in(subject);
}

static bool starts_with_verb(const char *text, const RuleSystem *rules, bool capitals)
{
    size_t length = strcspn(text, " ,.");
    for (const Verb *verb = rules->verbs; verb < rules->verbs + rules->verb_count; verb++)
        if (length == strlen(verb->name) &&
            (capitals ? strncmp : g_ascii_strncasecmp)(text, verb->name, length) == 0)
            return true;
    return false;
}

/*
 * It need not be right, only meant as an order: better a line error than an order that is dropped
 * in silence. So a misspelt verb after a short name counts, and so does a verb with no colon.
 */
static bool looks_like_order(const char *line, const RuleSystem *rules)
{
    const char *colon = strchr(line, ':');
    const char *space = strchr(line, ' ');
    if (colon && starts_with_verb(colon + 1 + (colon[1] == ' '), rules, false))
        return true;
    if (colon && colon > line && (!space || space > colon) && colon[1] != '/' &&
        !strchr(line, '@') &&
        !IS_LABEL(line, "Tel", "Phone", "Mobile", "Web", "PS", "P.S.", "NB", "Note", "Orders"))
        return true;
    for (const char *word = space; word; word = strchr(word + 1, ' '))
        if (starts_with_verb(word + 1, rules, word != space || !g_ascii_isupper(space[-1])))
            return true;
    return false;
}

/* Keeps a letter whole, whatever it says, and returns how many lines follow its first: 0 if none
 * closes it. */
static guint keep_letter(GPtrArray *kept, const GPtrArray *lines, guint first)
{
    guint last = first + 1;
    while (last < lines->len && !sheet_closes_letter(lines->pdata[last]) &&
           !sheet_opens_letter(lines->pdata[last]))
        last++;
    if (last == lines->len || !sheet_closes_letter(lines->pdata[last]))
        last = first;
    for (guint index = first; index <= last; index++)
        g_ptr_array_add(kept, lines->pdata[index]);
    return last - first;
}

ReplySheet reply_text_sheet(Arena *arena, const ReplyText *reply, const RuleSystem *rules)
{
    ReplySheet found = {};
    GPtrArray *kept = arena_list(arena);
    bool follows_order = false;
    EACH (char, whole, reply->fresh) {
        char *line =
            g_strchomp((char *)arena_printf(arena, "%.*s", (int)strcspn(whole, "#"), whole));
        if (g_str_equal(line, "--"))
            break;
        if (sheet_is_end(line)) {
            found.ended = true;
            g_ptr_array_add(kept, line);
            break;
        }
        if (sheet_opens_letter(line) || sheet_is_notice(line)) {
            whole_index +=
                sheet_opens_letter(line) ? keep_letter(kept, reply->fresh, whole_index) : 0;
            if (sheet_is_notice(line))
                g_ptr_array_add(kept, line);
            found.order_lines++;
            follows_order = false;
            continue;
        }
        bool order = looks_like_order(line, rules) && !sheet_is_header(line);
        /* What comes straight after an order may be the rest of it, wrapped. */
        follows_order = order || (follows_order && *line);
        found.order_lines += order;
        if (follows_order || sheet_is_header(line))
            g_ptr_array_add(kept, line);
    }
    found.sheet = reply_text_join(arena, kept);
    return found;
}

const char *reply_text_edited_quote(Arena *arena, const ReplyText *reply, const RuleSystem *rules,
                                    const char *const *originals)
{
    GHashTable *sent = arena_table(arena);
    for (; *originals; originals++) {
        g_auto(GStrv) lines = g_strsplit(*originals, "\n", -1);
        for (char **line = lines; *line; line++) {
            (*line)[strcspn(*line, "#")] = '\0';
            g_hash_table_add(sent, words_tidy(arena, *line));
        }
    }
    bool in_sheet = false;
    EACH (const char, whole, reply->quoted) {
        const char *line =
            g_strchomp((char *)arena_printf(arena, "%.*s", (int)strcspn(whole, "#"), whole));
        if (sheet_is_header(line) || sheet_is_end(line) || strstr(line, "ORDERS THAT NOW STAND"))
            in_sheet = !sheet_is_end(line);
        else if (in_sheet && strchr(line, ':') && looks_like_order(line, rules) &&
                 !g_hash_table_contains(sent, line))
            return line;
    }
    return nullptr;
}
