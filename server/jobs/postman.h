/* The threads that send what is in the outbox, queue reminders, and poll a mailbox. */
#pragma once

#include "server/campaign/service.h"
#include "server/mail/transport.h"

typedef struct Postman Postman;

/* `mailbox` may be nullptr. All that it is given must outlive it. Start it before the scheduler,
 * whose days wait for the mailbox. */
Postman *postman_start(Service *service, Transport transport, Remote *mailbox);
void postman_stop(Postman *postman);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Postman, postman_stop)
