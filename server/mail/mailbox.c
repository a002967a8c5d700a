#include "server/mail/mailbox.h"

#include "server/base/text.h"
#include "server/mail/letter.h"
#include "server/mail/receive.h"

/* How far back a mailbox is read when it is new to us, or its server has renumbered it. */
enum { LOOK_BACK_DAYS = 2 };

typedef struct {
    Service *service;
    Remote *server;
    char *url;  /* of the mailbox */
    char *name; /* as IMAP quotes it */
} Mailbox;

/* The answer to `command`, or with NULL, the message that `url` names. */
static GString *ask(const Mailbox *mailbox, const char *url, const char *command, GError **error)
{
    g_autoptr(GString) answer = g_string_new(NULL);
    CURL *curl = mailbox->server->curl;
    CURLcode code = CURLE_OK;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, command);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, text_collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    return remote_perform(mailbox->server, &code, error) ? g_steal_pointer(&answer) : NULL;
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
    const char *found = answer ? strstr(answer->str, "[UIDVALIDITY ") : NULL;
    if (found)
        *validity = g_ascii_strtoll(found + strlen("[UIDVALIDITY "), NULL, 10);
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
        return NULL;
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

/* Fetching marks a message as read. One that was not for us is put back as it was. */
static bool take_message(const Mailbox *mailbox, gint64 uid, bool unread, GError **error)
{
    g_autofree char *url = g_strdup_printf("%s;UID=%" G_GINT64_FORMAT, mailbox->url, uid);
    GString *message = ask(mailbox, url, NULL, error);
    if (!message)
        return false;
    g_autoptr(GBytes) raw = g_string_free_to_bytes(message);
    Received received = RECEIVED_IGNORED;
    if (!mail_receive(mailbox->service, raw, NULL, &received, error))
        return false;
    if (received != RECEIVED_IGNORED || !unread)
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
    g_autofree char *wanted = g_strdup_printf("%s SMALLER %d", recent, MAIL_BYTES_MAX + 1);
    g_autofree char *unseen = g_strconcat(wanted, " UNSEEN", NULL);
    g_autoptr(GArray) uids = search(mailbox, bookmark.last_uid, wanted, error);
    if (!uids || uids->len == 0)
        return uids;
    g_autoptr(GArray) unread = search(mailbox, bookmark.last_uid, unseen, error);
    for (guint i = 0; unread && i < uids->len; i++) {
        bookmark.last_uid = g_array_index(uids, gint64, i);
        if (!take_message(mailbox, bookmark.last_uid,
                          g_array_binary_search(unread, &bookmark.last_uid, compare_uids, NULL),
                          error) ||
            !exchange_bookmark(mailbox, &bookmark, true, error))
            return false;
    }
    return unread;
}

bool mailbox_collect(Service *service, Remote *server, GError **error)
{
    const char *path = strchr(strstr(server->url, "://") + 3, '/');
    bool named = path && path[1];
    g_autofree char *url = g_strconcat(server->url, named ? "" : path ? "INBOX" : "/INBOX", NULL);
    g_autofree char *name = g_strdup_printf("\"%s\"", named ? path + 1 : "INBOX");
    return read_new_mail(&(Mailbox){service, server, url, name}, error);
}
