"""Sessions, the lobby, tables, clocks and chat. The hall knows no socket, no SQL and no game."""
