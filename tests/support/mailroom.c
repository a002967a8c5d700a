#include "tests/support/mailroom.h"

#include "server/mail/mime.h"
#include "tests/suites.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static void die_with_parent(void *)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void launch(Relay *relay, int failures, const char *pem)
{
    g_autofree char *count = g_strdup_printf("%d", failures);
    const char *arguments[] = {"/usr/bin/python3",
                               (SOURCE_ROOT "/tests/support/relay.py"),
                               relay->folder,
                               count,
                               pem,
                               nullptr};
    ck_assert(g_spawn_async(nullptr, (char **)arguments, nullptr,
                            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, die_with_parent,
                            nullptr, &relay->pid, nullptr));
}

Relay relay_start(int failures, const char *pem)
{
    Relay relay = {.folder = scratch_folder()};
    launch(&relay, failures, pem);
    g_autofree char *file = g_build_filename(relay.folder, "port", nullptr);
    g_autofree char *port = nullptr;
    WAIT_UNTIL(g_file_get_contents(file, &port, nullptr, nullptr));
    relay.address = g_strconcat("127.0.0.1:", port, nullptr);
    return relay;
}

void relay_stop(Relay *relay)
{
    kill(relay->pid, SIGTERM);
    waitpid(relay->pid, nullptr, 0);
}

void relay_restart(Relay *relay)
{
    launch(relay, 0, nullptr);
}

void relay_clear(Relay *relay)
{
    relay_stop(relay);
    g_free(relay->folder);
    g_free(relay->address);
}

static const char *header_of(Arena *arena, GMimeMessage *message, const char *name)
{
    const char *value = g_mime_object_get_header(GMIME_OBJECT(message), name);
    return arena_text(arena, value ? value : "");
}

static Mail read_mail(Arena *arena, const char *path)
{
    const char *raw = arena_own(arena, read_text(path), g_free);
    g_autoptr(GMimeStream) stream = g_mime_stream_mem_new_with_buffer(raw, strlen(raw));
    g_autoptr(GMimeParser) parser = g_mime_parser_new_with_stream(stream);
    g_autoptr(GMimeMessage) message = g_mime_parser_construct_message(parser, nullptr);
    GMimeObject *part = g_mime_message_get_mime_part(message);
    while (GMIME_IS_MULTIPART(part))
        part = g_mime_multipart_get_part(GMIME_MULTIPART(part), 0);
    return (Mail){header_of(arena, message, "To"),
                  header_of(arena, message, "Subject"),
                  header_of(arena, message, "Reply-To"),
                  header_of(arena, message, "Message-Id"),
                  arena_own(arena, g_mime_text_part_get_text(GMIME_TEXT_PART(part)), g_free),
                  raw};
}

Mail mail_await(Club *club, const char *folder, const char *to, const char *subject)
{
    g_autofree char *path = folder ? g_build_filename(folder, "new", nullptr)
                                   : g_build_filename(club->daemon->data, "Maildir/new", nullptr);
    g_autofree char *tag = g_strdup_printf("[%s]", club->slug);
    for (;; g_usleep(20'000)) {
        g_autoptr(GDir) files = g_dir_open(path, 0, nullptr);
        for (const char *name; files && (name = g_dir_read_name(files));) {
            g_autofree char *file = g_build_filename(path, name, nullptr);
            g_autoptr(Arena) glance = arena_new();
            Mail mail = read_mail(glance, file);
            if (strstr(mail.to, to) && strstr(mail.subject, tag) && strstr(mail.subject, subject)) {
                mail = read_mail(club->arena, file);
                g_unlink(file);
                return mail;
            }
        }
    }
}

Mail mail_invite(Club *club, const char *folder, const char *seat, const char *address)
{
    club_expect(club, 200, arena_printf(club->arena, "PATCH seats/%s", seat), club->gm,
                arena_printf(club->arena, "{\"email\": \"%s\"}", address));
    return mail_await(club, folder, address, "invitation");
}

const char *mail_answer(Club *club, const Mail *mail, const char *rest)
{
    g_autofree char *id = g_uuid_string_random();
    return arena_printf(club->arena,
                        "From: %s\nTo: %s\nSubject: Re: %s\nMessage-ID: <%s@example.org>\n"
                        "MIME-Version: 1.0\n%s",
                        mail->to, mail->reply_to, mail->subject, id, rest);
}

const char *mail_post(Club *club, const char *message)
{
    const Answer *answer =
        club_expect(club, 200, "POST /api/v1/mail", club->daemon->operator_token, message);
    return field_text(answer->json, "result");
}
