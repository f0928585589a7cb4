"""What front ends share below the protocol: sockets, TLS and links in memory."""
