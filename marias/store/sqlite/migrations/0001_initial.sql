-- A table in play is its last checkpoint and the entries after it.
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    state TEXT NOT NULL
);

CREATE TABLE entries (
    table_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    seat INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- `player` is always a name's key: normalised, and without letter case.
CREATE TABLE sessions (
    player TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE accounts (
    player TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    token_hash TEXT UNIQUE
) WITHOUT ROWID;

CREATE TABLE deals (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    ended INTEGER NOT NULL,
    contract TEXT NOT NULL,
    payments TEXT NOT NULL,
    private INTEGER NOT NULL,
    sealed_by TEXT,
    record BLOB NOT NULL -- JSON, compressed with zlib
);

CREATE INDEX sealed_deals ON deals (sealed_by) WHERE sealed_by IS NOT NULL;

CREATE TABLE players_deals (
    player TEXT NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (player, serial)
) WITHOUT ROWID;

-- Running sums, so that no query has to read a player's deals.
CREATE TABLE statistics (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    contract TEXT NOT NULL,
    declared INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    won INTEGER NOT NULL,
    net INTEGER NOT NULL,
    PRIMARY KEY (player, game, contract, declared)
) WITHOUT ROWID;

CREATE TABLE ratings (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rating INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

CREATE INDEX leaderboard ON ratings (game, rating DESC);
