"""Finding servers on the local network, with multicast DNS."""

SERVICE_TYPE = "_marias._tcp.local."


class LanError(Exception):
    """The local network cannot be used. The message says why."""
