-- Bans and mutes. `until` is in seconds since 1970, and NULL is for ever.
CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    until INTEGER,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;

-- What the operator sets while the server runs.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
