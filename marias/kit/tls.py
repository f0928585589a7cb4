"""TLS over a blocking socket."""

import socket
import ssl
from collections.abc import Callable

from marias.protocol.dialling import tls
from marias.protocol.dialling.trust import Changed, Unverified


def secured(connect: Callable[[], socket.socket], host: str, pinned: str) -> ssl.SSLSocket:
    """A connection whose certificate is trusted. Raises the errors of `dialling.trust`."""
    name = tls.certified_name(host)

    def shake_hands(verify: bool) -> ssl.SSLSocket:
        try:
            with connect() as plain:
                return tls.client_context(verify).wrap_socket(plain, server_hostname=name)
        except ssl.SSLError as error:
            raise tls.explained(error) from None

    try:
        connection = shake_hands(verify=not pinned)
    except ssl.SSLCertVerificationError as doubt:
        with shake_hands(verify=False) as look:
            raise Unverified(tls.presented(look), doubt.verify_code, doubt.verify_message) from None
    if pinned and (fingerprint := tls.presented(connection)) != pinned:
        connection.close()
        raise Changed(fingerprint, pinned)
    return connection
