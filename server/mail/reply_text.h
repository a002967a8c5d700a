/* Finds, in the text of a player's mail, what they meant for the server. */
#pragma once

#include "rules/core/system.h"

/* Every mail that can be answered starts with this, so whatever follows it in a reply is quoted. */
#define REPLY_MARKER "Write your reply above this line"

typedef enum {
    COMMAND_NONE,
    COMMAND_HELP,
    COMMAND_STATUS,
    COMMAND_REPORT,
    COMMAND_LINK
} MailCommand;

typedef struct {
    GPtrArray *fresh;  /* the tidied lines that the sender wrote, blank ones included */
    GPtrArray *quoted; /* and those that were quoted, without their marks */
} ReplyText;

ReplyText reply_text_split(Arena *arena, const char *text);

/* The lines as one text. */
const char *reply_text_join(Arena *arena, const GPtrArray *lines);

/* A command that stands alone on a fresh line or, if the mail says nothing else, in its subject. */
MailCommand reply_text_command(const ReplyText *reply, const char *subject);

typedef struct {
    const char *sheet; /* the header, order and END lines, without the greeting and the chat */
    int order_lines;
    bool ended;
} ReplySheet;

ReplySheet reply_text_sheet(Arena *arena, const ReplyText *reply, const RuleSystem *rules);

/* A line of a quoted sheet that is in none of `originals`, which end with nullptr; or nullptr. */
const char *reply_text_edited_quote(Arena *arena, const ReplyText *reply, const RuleSystem *rules,
                                    const char *const *originals);
