#include "server/mail/receive.h"

#include "rules/core/standing.h"
#include "server/auth/armour.h"
#include "server/base/log.h"
#include "server/campaign/history.h"
#include "server/campaign/intake.h"
#include "server/mail/address.h"
#include "server/mail/reply_text.h"
#include "server/mail/signed_text.h"
#include "server/store/outbox.h"

enum { KEPT_LETTERS_MAX = 8000, SEATS_ANSWERED_MAX = 5 };

const char *const received_names[] = {"ignored", "duplicate", "filed", "answered"};

typedef struct {
    Service *service;
    Letter *letter;
    bool too_large;
    GPtrArray *players;   /* the seats registered to its From */
    const Player *player; /* the one that it is taken to be from, or nullptr for a stranger */
    int day;              /* of the good reply address that it was sent to, or 0 */
    ReplyText text;
    Received received;
} Delivery;

static bool identify_sender(Delivery *delivery, GError **error)
{
    g_autoptr(Db) db = pool_take(delivery->service->pool, "/mail", error);
    GPtrArray *players = db ? store_find_players(db, delivery->letter->from, error) : nullptr;
    if (!players)
        return false;
    delivery->players =
        arena_own(delivery->letter->arena, players, (GDestroyNotify)g_ptr_array_unref);
    delivery->player = players->len > 0 ? players->pdata[0] : nullptr;
    EACH (const Player, player, players) {
        EACH (const char, recipient, delivery->letter->recipients) {
            delivery->day = address_reply_day(delivery->service, recipient, player);
            if (delivery->day) {
                delivery->player = player;
                return true;
            }
        }
    }
    return true;
}

/* What the GM is shown of a mail: its sender's own words, and none of the secrets in its addresses.
 */
static char *excerpt_of(const Delivery *delivery)
{
    const Letter *letter = delivery->letter;
    g_autofree char *whole = g_strdup_printf("Subject: %s\n\n%s", letter->subject,
                                             reply_text_join(letter->arena, delivery->text.fresh));
    g_autofree char *start =
        g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), KEPT_LETTERS_MAX));
    return log_hide_secrets(g_strchomp(start));
}

/* Queues the answer to a command, or with `trouble`, keeps the mail and tells its sender and the
 * GM. */
static bool answer(Delivery *delivery, MailCommand command, const char *trouble, GError **error)
{
    static const char *const flags[] = {"trouble", "help", "status", "report", "link"};
    const Player *player = delivery->player;
    g_autoptr(Visit) visit = visit_as(delivery->service, player->tenure, error);
    g_autofree char *excerpt = trouble ? excerpt_of(delivery) : nullptr;
    g_autofree char *cause = trouble ? log_hide_secrets(trouble) : nullptr;
    bool fresh = false;
    if (!visit || !db_begin(visit->db, error) ||
        !store_note_mail(visit->db, &delivery->letter->postmark, player->tenure, cause, excerpt,
                         &fresh, error))
        return false;
    delivery->received = fresh ? RECEIVED_ANSWERED : RECEIVED_BEFORE;
    if (!fresh)
        return true;

    g_autoptr(json_t) details = json_pack("{ss}", flags[command], cause ? cause : "yes");
    /* Without a reply address to say which seat is meant, a command is for each of the sender's. */
    EACH (const Player, seat, delivery->players)
        if ((seat == player || (!delivery->day && !trouble && seat_index < SEATS_ANSWERED_MAX)) &&
            !store_queue_for_seat(visit->db, seat->tenure, MAIL_ANSWER, visit->campaign->day,
                                  details, error))
            return false;
    g_autofree char *notice = g_strdup_printf("A mail from seat %s could not be used. The player "
                                              "has been told why, and it is kept on your page.",
                                              visit->scenario->seats[player->tenure.seat].id);
    return (!trouble || store_tell_gms(visit->db, visit->campaign, notice, error)) &&
           db_commit(visit->db, error);
}

/* Ends a delivery by what intake made of it. Takes `result`. */
static bool conclude(Delivery *delivery, json_t *result, Arrival arrival, GError *refusal,
                     GError **error)
{
    g_autoptr(json_t) owned = result;
    if (owned) {
        delivery->received = arrival == ARRIVAL_SAME_MESSAGE ? RECEIVED_BEFORE : RECEIVED_FILED;
        return true;
    }
    if (problem_of(refusal) >= PROBLEM_INTERNAL) {
        g_propagate_error(error, g_error_copy(refusal));
        return false;
    }
    return !delivery->player || answer(delivery, COMMAND_NONE, refusal->message, error);
}

/* The campaign that a signed sheet names. */
static char *campaign_of(Arena *arena, GBytes *sheet, GError **error)
{
    g_auto(Signed) document = {};
    if (!sshsig_verify(sheet, NAMESPACE_ORDERS, &document, error)) {
        g_prefix_error(error, "Mail programs alter text, so attach the signed sheet, or paste what "
                              "\"etape sign\" prints. ");
        return nullptr;
    }
    g_autoptr(GError) fault = nullptr;
    g_autofree char *text = text_decode(document.message, "The sheet", error);
    const Sheet *header = text ? sheet_read(arena, text, &fault) : nullptr;
    if (fault)
        problem_set(error, PROBLEM_INVALID, "The sheet was not taken: %s", fault->message);
    return header ? g_ascii_strdown(header->campaign, -1) : nullptr;
}

static bool take_signed(Delivery *delivery, GBytes *sheet, GError **error)
{
    g_autoptr(GError) refusal = nullptr;
    Arrival arrival = ARRIVAL_NEW;
    g_autofree char *slug = campaign_of(delivery->letter->arena, sheet, &refusal);
    Visit *visit = slug ? visit_open(delivery->service, slug, nullptr, &refusal) : nullptr;
    json_t *result =
        visit ? intake_submit(visit, sheet, &delivery->letter->postmark, &arrival, &refusal)
              : nullptr;
    g_clear_pointer(&visit, visit_close);
    return conclude(delivery, result, arrival, refusal, error);
}

/* A sentence for a player who has changed a line of the quoted sheet, or nullptr. */
static const char *find_edit(const Delivery *delivery, Visit *visit)
{
    Arena *arena = delivery->letter->arena;
    const RuleSystem *rules = visit->scenario->rules;
    DayRecord eve;
    if (!delivery->day ||
        !reply_text_edited_quote(arena, &delivery->text, rules, (const char *[]){nullptr}) ||
        !store_find_day(visit->db, visit->campaign->id, delivery->day - 1, &eve, nullptr))
        return nullptr;
    g_autoptr(ViewRef) view =
        history_view(visit, &eve, visit->scenario->seats[visit->tenure.seat].side, nullptr);
    g_autofree char *mailed = view ? standing_sheet(view, visit->tenure.seat, "") : nullptr;
    g_autofree char *in_force = intake_lines_in_force(visit, nullptr);
    const char *line = reply_text_edited_quote(arena, &delivery->text, rules,
                                               (const char *[]){mailed, in_force, nullptr});
    return line
               ? arena_printf(
                     arena,
                     "The line \"%.200s\" is inside the quoted text, which is never read for "
                     "orders. "
                     "To give it, write it at the very top of a reply, with END on the line below.",
                     line)
               : nullptr;
}

static json_t *try_reply(Delivery *delivery, Visit *visit, ReplySheet sheet, Arrival *arrival,
                         GError **refusal)
{
    const char *edit = find_edit(delivery, visit);
    if (sheet.order_lines == 0 && edit)
        return FAIL_NULL(refusal, PROBLEM_INVALID, "%s", edit);
    if (sheet.order_lines == 0 && !sheet.ended)
        return FAIL_NULL(refusal, PROBLEM_INVALID,
                         "There were no orders in your mail. Quoted text and unsigned attachments "
                         "are not read.");
    if (!delivery->day)
        return FAIL_NULL(
            refusal, PROBLEM_FORBIDDEN,
            "Orders that are not signed must be a reply to the latest report, or to this mail, "
            "so that they go to its reply address.");
    Reply reply = {sheet.sheet, delivery->day, delivery->player->mail_epoch,
                   delivery->letter->postmark, edit};
    return intake_amend(visit, &reply, arrival, refusal);
}

/* Fresh orders come first, then a command, and last an armoured sheet that was pasted as a
 * quotation. */
static bool take_unsigned(Delivery *delivery, GError **error)
{
    Arena *arena = delivery->letter->arena;
    g_autoptr(Visit) visit = visit_as(delivery->service, delivery->player->tenure, error);
    if (!visit)
        return false;
    ReplySheet sheet = reply_text_sheet(arena, &delivery->text, visit->scenario->rules);
    MailCommand command = sheet.order_lines == 0
                              ? reply_text_command(&delivery->text, delivery->letter->subject)
                              : COMMAND_NONE;
    const char *quoted = reply_text_join(arena, delivery->text.quoted);
    g_autoptr(GBytes) armoured =
        sheet.order_lines == 0 && !sheet.ended ? armour_unwrap(quoted, strlen(quoted)) : nullptr;
    g_autoptr(GError) refusal = nullptr;
    Arrival arrival = ARRIVAL_NEW;
    json_t *result =
        command || armoured ? nullptr : try_reply(delivery, visit, sheet, &arrival, &refusal);
    g_clear_pointer(&visit, visit_close);
    if (command)
        return answer(delivery, command, nullptr, error);
    return armoured ? take_signed(delivery, armoured, error)
                    : conclude(delivery, result, arrival, refusal, error);
}

static bool deliver(Delivery *delivery, GError **error)
{
    Letter *letter = delivery->letter;
    if (!identify_sender(delivery, error))
        return false;
    const char *text = delivery->player ? letter_text(letter) : letter->plain;
    delivery->text = reply_text_split(letter->arena, text ? text : "");
    if (delivery->too_large)
        return !delivery->player ||
               answer(delivery, COMMAND_NONE,
                      "The limit for a mail is 10 MB, so yours was not read. Send it again without "
                      "its attachments.",
                      error);
    g_autoptr(GBytes) sheet =
        signed_text_find(letter, reply_text_join(letter->arena, delivery->text.fresh));
    if (sheet)
        return take_signed(delivery, sheet, error);
    return !delivery->player || take_unsigned(delivery, error);
}

/* Takes the letter, which may be nullptr. */
static bool receive(Delivery delivery, Received *received, GError **error)
{
    g_autoptr(Letter) letter = delivery.letter;
    bool for_us = letter && letter->from && !letter->automatic;
    bool dealt_with = !for_us || deliver(&delivery, error);
    *received = delivery.received;
    return dealt_with;
}

bool mail_receive(Service *service, GBytes *raw, const char *recipient, Received *received,
                  GError **error)
{
    return receive((Delivery){service, .letter = letter_read(raw, recipient, service->clock())},
                   received, error);
}

bool mail_collect(Service *service, GBytes *raw, bool too_large, Received *received, GError **error)
{
    Letter *letter = letter_read(raw, nullptr, service->clock());
    if (letter)
        letter->postmark.collected = true;
    return receive((Delivery){service, letter, .too_large = too_large}, received, error);
}
