"""The rules of a client's handshake. This loads OpenSSL, so it is imported only for TLS.

A pinned certificate is taken as it is, and no other is. Without a pin, the system's trust store
must vouch for the certificate and its name. A handshake that fails there does not give the
certificate away, so a second one, on which nothing is said, fetches its fingerprint.
"""

import ssl

from marias.protocol.dialling import ascii_host
from marias.protocol.dialling.trust import HandshakeFailed, NotTls, fingerprint_of

Secured = ssl.SSLSocket | ssl.SSLObject

_PLAIN_TEXT = {"WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"}


def client_context(verify: bool) -> ssl.SSLContext:
    if verify:
        return ssl.create_default_context()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def certified_name(host: str) -> str:
    """The host as a certificate spells it."""
    return ascii_host(host).partition("%")[0].removesuffix(".")


def presented(connection: Secured) -> str:
    return fingerprint_of(connection.getpeercert(binary_form=True) or b"")


def explained(error: ssl.SSLError) -> Exception:
    """What to raise for a handshake that has failed."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return error
    if error.reason in _PLAIN_TEXT:
        return NotTls()
    return HandshakeFailed((error.reason or str(error)).replace("_", " ").lower())
