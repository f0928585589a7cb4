"""Lines to messages and back, for the server, clients and bots alike."""
