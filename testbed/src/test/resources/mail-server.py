"""aiosmtpd on the loopback, with STARTTLS, with TLS and with neither. It prints each mail as JSON.

Usage: mail-server.py CERTIFICATE KEY STARTTLS_PORT TLS_PORT PLAIN_PORT
"""

import email
import email.policy
import json
import ssl
import sys
import threading

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class Printer:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 no such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        fields = {name: str(value) for name, value in mail.items()}
        fields["recipients"] = envelope.rcpt_tos
        fields["text"] = mail.get_content()
        fields["tls"] = server.transport.get_extra_info("ssl_object") is not None
        fields["login"] = bool(session.authenticated)
        print(json.dumps(fields), flush=True)
        return "250 OK"


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (b"me", b"hunter2"), handled=False)


tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
tls.load_cert_chain(sys.argv[1], sys.argv[2])
kinds = [
    {"tls_context": tls, "require_starttls": True, "auth_required": True},
    {"ssl_context": tls, "auth_require_tls": False},
    {},
]
for port, kind in zip(sys.argv[3:], kinds):
    Controller(
        Printer(), "127.0.0.1", int(port), server_hostname="localhost", authenticator=check_login, **kind
    ).start()
print("listening", flush=True)
threading.Event().wait()
