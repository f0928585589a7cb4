"""What the terminal client and the bot kit share of reaching a server. None of it is public."""

TLS_SCHEME = "tls://"
DEFAULT_TLS_PORT = 3211

NUDGE = b"     \n"
"""A blank line, as long as a TLS header: a plain port ignores it, and a TLS port hangs up."""
NUDGE_AFTER = 2
"""Seconds without a greeting. A TLS port waits for the client to speak, and would for long."""


def ascii_host(host: str) -> str:
    """The host as DNS spells it. Raises `UnicodeError` if it has no such spelling."""
    if host.isascii():
        return host
    import idna

    # Python's own codec is of 2003, and would take straße.example for strasse.example.
    return idna.encode(host, uts46=True).decode()


def certified_name(host: str) -> str:
    """The host as a certificate spells it."""
    return ascii_host(host).partition("%")[0].removesuffix(".")
