"""The terminal client. It knows a server only through the protocol."""
