/* `etape sign`: signs a sheet with ssh-keygen, which knows about passphrases and agents, and
 * armours it. */
#include "rules/core/sheet.h"
#include "server/auth/armour.h"
#include "server/auth/sshsig.h"
#include "server/base/text.h"
#include "server/cli/commands.h"

#include <gio/gio.h>

static GBytes *sign_with(const char *key, GBytes *sheet, GError **error)
{
    g_autoptr(GBytes) signature = nullptr;
    g_autoptr(GSubprocess) signer = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, error, "ssh-keygen", "-q",
        "-Y", "sign", "-f", key, "-n", NAMESPACE_ORDERS, nullptr);
    if (!signer || !g_subprocess_communicate(signer, sheet, nullptr, &signature, nullptr, error))
        return nullptr;
    if (!g_subprocess_get_successful(signer))
        return FAIL_NULL(error, PROBLEM_INVALID, "ssh-keygen could not sign with %s.", key);
    GByteArray *both = g_bytes_unref_to_array(g_bytes_ref(sheet));
    g_byte_array_append(both, g_bytes_get_data(signature, nullptr), g_bytes_get_size(signature));
    return g_byte_array_free_to_bytes(both);
}

bool command_sign(int argc, char **argv, GError **error)
{
    g_autofree char *key = nullptr;
    const GOptionEntry entries[] = {
        {"key", 0, 0, G_OPTION_ARG_FILENAME, &key,
         "An Ed25519 key that your seat holds (~/.ssh/etape)", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    if (!command_parse(
            &argc, &argv, "< SHEET",
            "Signs the sheet on standard input, in a form that can be pasted into any mail.",
            entries, 0, error))
        return false;
    if (!key)
        key = g_build_filename(g_get_home_dir(), ".ssh", "etape", nullptr);
    g_autoptr(GBytes) sheet =
        command_read_input(SHEET_BYTES_MAX, "The limit for a sheet is 256 KB.", error);
    g_autofree char *text = sheet ? text_decode(sheet, "The sheet", error) : nullptr;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GBytes) signed_sheet =
        text && sheet_read(scratch, text, error) ? sign_with(key, sheet, error) : nullptr;
    if (!signed_sheet)
        return false;
    g_autofree char *armour = armour_wrap(signed_sheet);
    fputs(armour, stdout);
    return true;
}
