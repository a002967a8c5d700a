/* Reading new mail from an IMAP mailbox. It deletes nothing. */
#pragma once

#include "server/campaign/service.h"
#include "server/mail/remote.h"

/* Gives each message that has come since the last call to mail_collect. */
bool mailbox_collect(Service *service, Remote *server, GError **error);
