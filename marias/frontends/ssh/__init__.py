"""SSH: the terminal client runs in the server, one for each connection."""
