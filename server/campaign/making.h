/* One ruling on its way to the record, and the four kinds that there are. */
#pragma once

#include "server/base/text.h"
#include "server/campaign/visit.h"

/* Each kind adds its "what", "text" and "to" to the entry. */
typedef struct {
    Visit *visit;
    Form form;
    json_t *entry;
    const char
        *deed;      /* what a fogged GM is said to have done, if all are not told the text itself */
    json_t *answer; /* anything more for the GM alone */
    bool ends_campaign;
} Making;

/* Takes `author`. The visit must have the exclusive lock. */
Making making_start(Visit *visit, json_t *request, json_t *author);
void making_clear(Making *making);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Making, making_clear)

/* Whatever ruling_apply takes, a battle's result among them. */
bool making_change_world(Making *making, GError **error);
bool making_send_note(Making *making, GError **error);
bool making_enter_orders(Making *making, GError **error);
bool making_withdraw(Making *making, GError **error);

/* A fogged GM knows only their own rulings, and those that every player does. */
bool making_is_known_to(const Visit *visit, const json_t *ruling);
