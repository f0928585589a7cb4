"""The ways into the hall. Each adapts a transport to the one line protocol."""
