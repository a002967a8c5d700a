#include "server/mail/mailbox.h"

#include "server/base/text.h"
#include "server/mail/letter.h"
#include "server/mail/receive.h"

/* How far back a mailbox is read when it is new to us, or its server has renumbered it. */
enum { LOOK_BACK_DAYS = 2 };

/* libcurl 7 silently cuts short a line that its buffer cannot hold, and a search gives one. */
enum { LINE_BYTES_MAX = 4 * 1024 * 1024 };

typedef struct {
    Service *service;
    Remote *server;
    char *url;  /* of the mailbox */
    char *name; /* as IMAP quotes it */
} Mailbox;

/* The answer to `command`, or with nullptr, the message that `url` names. */
static GString *ask(const Mailbox *mailbox, const char *url, const char *command, GError **error)
{
    g_autoptr(GString) answer = g_string_new(nullptr);
    CURL *curl = mailbox->server->curl;
    CURLcode code = CURLE_OK;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, command);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, text_collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    return remote_perform(mailbox->server, &code, error) ? g_steal_pointer(&answer) : nullptr;
}

static bool read_validity(const Mailbox *mailbox, gint64 *validity, GError **error)
{
    g_autofree char *command = g_strdup_printf("EXAMINE %s", mailbox->name);
    g_autofree char *root =
        g_strndup(mailbox->url, strchr(strstr(mailbox->url, "://") + 3, '/') - mailbox->url);
    /* A connection of its own: libcurl would not know that this one has changed mailboxes. */
    curl_easy_setopt(mailbox->server->curl, CURLOPT_FORBID_REUSE, 1L);
    g_autoptr(GString) answer = ask(mailbox, root, command, error);
    curl_easy_setopt(mailbox->server->curl, CURLOPT_FORBID_REUSE, 0L);
    const char *found = answer ? strstr(answer->str, "[UIDVALIDITY ") : nullptr;
    if (found)
        *validity = g_ascii_strtoll(found + strlen("[UIDVALIDITY "), nullptr, 10);
    return found || (answer && FAIL(error, PROBLEM_UNAVAILABLE, "The mailbox has no UIDVALIDITY."));
}

static int compare_uids(const void *a, const void *b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* The UIDs above `last` that meet `criteria`, in order. */
static GArray *search(const Mailbox *mailbox, gint64 last, const char *criteria, GError **error)
{
    g_autofree char *command =
        g_strdup_printf("UID SEARCH UID %" G_GINT64_FORMAT ":* %s", last + 1, criteria);
    g_autoptr(GString) answer = ask(mailbox, mailbox->url, command, error);
    if (!answer)
        return nullptr;
    GArray *uids = g_array_new(false, false, sizeof(gint64));
    char *at = strstr(answer->str, "* SEARCH");
    for (at = at ? at + strlen("* SEARCH") : ""; *at == ' ' && g_ascii_isdigit(at[1]);) {
        /* "n:*" matches the last message even when its UID is below n. */
        gint64 uid = g_ascii_strtoll(at, &at, 10);
        if (uid > last)
            g_array_append_val(uids, uid);
    }
    g_array_sort(uids, compare_uids);
    return uids;
}

static bool has_uid(GArray *uids, gint64 uid)
{
    return g_array_binary_search(uids, &uid, compare_uids, nullptr);
}

/* Fetching marks a message as read. One that was not dealt with is put back as it was. */
static bool take_message(const Mailbox *mailbox, gint64 uid, bool unread, bool too_large,
                         GError **error)
{
    g_autofree char *url = g_strdup_printf("%s/;UID=%" G_GINT64_FORMAT "%s", mailbox->url, uid,
                                           too_large ? "/;SECTION=HEADER" : "");
    GString *message = ask(mailbox, url, nullptr, error);
    if (!message)
        return false;
    g_autoptr(GBytes) raw = g_string_free_to_bytes(message);
    Received received = RECEIVED_IGNORED;
    g_autoptr(GError) failure = nullptr;
    bool dealt_with = mail_collect(mailbox->service, raw, too_large, &received, &failure);
    if (!dealt_with && problem_of(failure) == PROBLEM_UNAVAILABLE) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    /* It would fail each time, and all the mail behind it would wait for ever. */
    if (!dealt_with)
        g_warning("Message %" G_GINT64_FORMAT " is left in the mailbox: %s", uid, failure->message);
    if ((dealt_with && received != RECEIVED_IGNORED) || !unread)
        return true;
    g_autofree char *command =
        g_strdup_printf("UID STORE %" G_GINT64_FORMAT " -FLAGS.SILENT (\\Seen)", uid);
    g_autoptr(GString) done = ask(mailbox, mailbox->url, command, error);
    return done;
}

static bool exchange_bookmark(const Mailbox *mailbox, Bookmark *bookmark, bool save, GError **error)
{
    g_autoptr(Db) db = pool_take(mailbox->service->pool, "/mail", error);
    return db && (save ? store_save_bookmark(db, mailbox->url, *bookmark, error)
                       : store_read_bookmark(db, mailbox->url, bookmark, error));
}

static bool read_new_mail(const Mailbox *mailbox, GError **error)
{
    Bookmark bookmark;
    gint64 validity = 0;
    if (!read_validity(mailbox, &validity, error) ||
        !exchange_bookmark(mailbox, &bookmark, false, error))
        return false;
    if (bookmark.validity != validity)
        bookmark = (Bookmark){validity, 0};
    g_autoptr(GDateTime) since = g_date_time_new_from_unix_utc(
        (mailbox->service->clock() - LOOK_BACK_DAYS * G_TIME_SPAN_DAY) / G_USEC_PER_SEC);
    g_autofree char *recent =
        g_date_time_format(since, bookmark.last_uid ? "ALL" : "SINCE %d-%b-%Y");
    g_autoptr(GArray) uids = search(mailbox, bookmark.last_uid, recent, error);
    if (!uids || uids->len == 0)
        return uids;
    g_autofree char *unseen = g_strconcat(recent, " UNSEEN", nullptr);
    g_autofree char *larger = g_strdup_printf("%s LARGER %d", recent, MAIL_BYTES_MAX);
    g_autoptr(GArray) unread = search(mailbox, bookmark.last_uid, unseen, error);
    g_autoptr(GArray) large = unread ? search(mailbox, bookmark.last_uid, larger, error) : nullptr;
    for (guint i = 0; large && i < uids->len; i++) {
        gint64 uid = bookmark.last_uid = g_array_index(uids, gint64, i);
        if (!take_message(mailbox, uid, has_uid(unread, uid), has_uid(large, uid), error) ||
            !exchange_bookmark(mailbox, &bookmark, true, error))
            return false;
    }
    return large;
}

bool mailbox_collect(Service *service, Remote *server, GError **error)
{
    const char *path = strchr(strstr(server->url, "://") + 3, '/');
    bool named = path && path[1];
    g_autofree char *url = g_strconcat(server->url,
                                       named  ? ""
                                       : path ? "INBOX"
                                              : "/INBOX",
                                       nullptr);
    g_autofree char *name = g_strdup_printf("\"%s\"", named ? path + 1 : "INBOX");
    curl_easy_setopt(server->curl, CURLOPT_BUFFERSIZE, (long)LINE_BYTES_MAX);
    return read_new_mail(&(Mailbox){service, server, url, name}, error);
}
