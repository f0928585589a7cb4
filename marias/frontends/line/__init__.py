"""The line protocol: one state machine for each connection."""
