"""SQLite: tables in play, sessions, accounts and finished deals."""
