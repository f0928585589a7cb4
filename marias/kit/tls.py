"""TLS over a blocking socket. This loads OpenSSL, so it is imported only for TLS.

A pinned certificate is taken as it is, and no other is. Without a pin, the system's trust store
must vouch for the certificate and its name. A handshake that fails there does not give the
certificate away, so a second one, on which nothing is said, fetches its fingerprint.
"""

import socket
import ssl
from collections.abc import Callable

from marias.protocol.dialling import certified_name
from marias.protocol.dialling.trust import Changed, Unverified, fingerprint_of, handshake_error


def secured(connect: Callable[[], socket.socket], host: str, pinned: str) -> ssl.SSLSocket:
    """A connection whose certificate is trusted. Raises the errors of `dialling.trust`."""

    def shake_hands(verify: bool) -> ssl.SSLSocket:
        context = ssl.create_default_context() if verify else _trusting_context()
        try:
            with connect() as plain:
                return context.wrap_socket(plain, server_hostname=certified_name(host))
        except ssl.SSLCertVerificationError:
            raise
        except ssl.SSLError as error:
            raise handshake_error(error.reason or str(error)) from None

    try:
        connection = shake_hands(verify=not pinned)
    except ssl.SSLCertVerificationError as doubt:
        with shake_hands(verify=False) as look:
            raise Unverified(_presented(look), doubt.verify_code, doubt.verify_message) from None
    if pinned and (fingerprint := _presented(connection)) != pinned:
        connection.close()
        raise Changed(fingerprint, pinned)
    return connection


def _trusting_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _presented(connection: ssl.SSLSocket) -> str:
    return fingerprint_of(connection.getpeercert(binary_form=True) or b"")
