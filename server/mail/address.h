/* Reply addresses: the server's own address, with a voucher for one seat's day after a plus sign.
 */
#pragma once

#include "server/campaign/service.h"
#include "server/store/seats.h"

char *address_for_reply(const Service *service, Tenure seat, int mail_epoch, int day);

/* The day that `address` is a good reply address of this player's for, or 0. */
int address_reply_day(const Service *service, const char *address, const Player *player);
