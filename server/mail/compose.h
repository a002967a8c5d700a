/* A draft as the bytes of an RFC 5322 message, with CRLF line ends. */
#pragma once

#include "server/mail/draft.h"

GBytes *compose_message(const char *from, const Outgoing *mail, const Draft *draft);
