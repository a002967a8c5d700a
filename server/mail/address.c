#include "server/mail/address.h"

#include "server/auth/voucher.h"

enum { CAMPAIGN, SEAT, DAY, NUMBERS };

static char *context_of(int mail_epoch)
{
    return g_strdup_printf("reply %d", mail_epoch);
}

char *address_for_reply(const Service *service, Tenure seat, int mail_epoch, int day)
{
    g_autofree char *context = context_of(mail_epoch);
    g_autofree char *voucher = voucher_write(
        &service->address_key, (Voucher){{(int)seat.campaign, seat.seat, day}, NUMBERS}, context);
    const char *domain = strchr(service->mail_from, '@');
    return g_strdup_printf("%.*s+%s%s", (int)(domain - service->mail_from), service->mail_from,
                           voucher, domain);
}

int address_reply_day(const Service *service, const char *address, const Player *player)
{
    g_autofree char *local = g_strndup(address, strcspn(address, "@"));
    g_autofree char *context = context_of(player->mail_epoch);
    const char *plus = strrchr(local, '+');
    Voucher voucher;
    bool good = plus && voucher_read(plus + 1, NUMBERS, &voucher) &&
                voucher.numbers[CAMPAIGN] == player->tenure.campaign &&
                voucher.numbers[SEAT] == player->tenure.seat &&
                voucher_is_good(&service->address_key, plus + 1, voucher, context);
    return good ? voucher.numbers[DAY] : 0;
}
