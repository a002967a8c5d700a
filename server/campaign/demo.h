/* What `etape serve --demo` sets up: a campaign to play alone, and a finished one to look through.
 */
#pragma once

#include "server/campaign/service.h"

#define DEMO_SEAT "french-2"
#define DEMO_FINISHED "demo-finished"

typedef struct {
    char *slug;
    Token token, link; /* both sign in to DEMO_SEAT, and neither revokes anything */
} Demo;

void demo_clear(Demo *demo);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Demo, demo_clear)

/*
 * Goes on with the demo that is being played, or starts another if that has ended. `with_mail`
 * gives the seat a made-up address, which is safe only while mail goes to a Maildir.
 */
bool demo_prepare(Service *service, const char *operator_token, bool with_mail, Demo *demo,
                  GError **error);
