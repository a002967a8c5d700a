"""An SMTP server on loopback: relay.py FOLDER FAILURES [PEM].

It keeps its port in FOLDER/port, and writes each message to FOLDER/new. The first
FAILURES messages are deferred, and kept in FOLDER/deferred. With a PEM file of
a key and its certificate, it demands STARTTLS and the password "secret".
"""

import asyncio
import pathlib
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult

FOLDER = pathlib.Path(sys.argv[1])


def keep(name, data):
    draft = FOLDER / "draft"
    draft.write_bytes(data)
    (FOLDER / name).parent.mkdir(exist_ok=True)
    draft.rename(FOLDER / name)


class Handler:
    count = 0

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos[0].startswith("nobody@"):
            return "550 No such user"
        self.count += 1
        deferred = self.count <= int(sys.argv[2])
        keep(f"{'deferred' if deferred else 'new'}/{self.count:06}", envelope.content)
        return "451 Try again" if deferred else "250 OK"


def authenticate(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password == b"secret", handled=False)


async def main():
    handler = Handler()
    options = {"hostname": "localhost"}
    if len(sys.argv) > 3:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(sys.argv[3])
        options.update(tls_context=context, require_starttls=True)
        options.update(auth_required=True, authenticator=authenticate)
    port = int((FOLDER / "port").read_text()) if (FOLDER / "port").exists() else 0
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(handler, **options), "127.0.0.1", port
    )
    keep("port", str(server.sockets[0].getsockname()[1]).encode())
    await server.serve_forever()


asyncio.run(main())
