-- `player` is now always a player's id, and `name_key` a name without letter case. Until now a
-- player was a name's key, so each old one gets the id that `id_from_name` makes of it.
ALTER TABLE sessions RENAME TO old_sessions;
ALTER TABLE accounts RENAME TO old_accounts;
ALTER TABLE keys RENAME TO old_keys;
ALTER TABLE players_deals RENAME TO old_players_deals;
ALTER TABLE statistics RENAME TO old_statistics;
ALTER TABLE ratings RENAME TO old_ratings;

-- Everyone who has finished a deal. Of those who had one name, the last to play has the last row.
CREATE TABLE players (
    player TEXT NOT NULL UNIQUE,
    name_key TEXT NOT NULL
);

INSERT INTO players SELECT 'n' || lower(hex(player)), player FROM (
    SELECT player FROM old_statistics UNION SELECT player FROM old_players_deals
    UNION SELECT player FROM old_ratings
);

CREATE TABLE sessions (
    player TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL
) WITHOUT ROWID;

INSERT INTO sessions SELECT 'n' || lower(hex(player)), name, token_hash FROM old_sessions;

CREATE TABLE accounts (
    player TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    token_hash TEXT UNIQUE
) WITHOUT ROWID;

INSERT INTO accounts
SELECT 'n' || lower(hex(player)), name, password_hash, token_hash FROM old_accounts;

-- The SSH keys that log in to an account, in the order in which they were tied.
CREATE TABLE keys (
    player TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    UNIQUE (player, fingerprint)
);

INSERT INTO keys SELECT 'n' || lower(hex(player)), fingerprint FROM old_keys ORDER BY rowid;

-- What a guest is known again by, with the name: a device key's hash, or an SSH key's fingerprint.
CREATE TABLE guest_keys (
    name_key TEXT NOT NULL,
    key TEXT NOT NULL,
    player TEXT NOT NULL,
    UNIQUE (player, key)
);

INSERT INTO guest_keys
SELECT player, guest_key, 'n' || lower(hex(player)) FROM old_sessions WHERE guest_key IS NOT NULL;

-- `unlisted` says that the deal is in this list only for those who played it.
CREATE TABLE players_deals (
    player TEXT NOT NULL,
    serial INTEGER NOT NULL,
    unlisted INTEGER NOT NULL,
    PRIMARY KEY (player, serial)
) WITHOUT ROWID;

INSERT INTO players_deals
SELECT 'n' || lower(hex(player)), serial, private FROM old_players_deals JOIN deals USING (serial);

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

INSERT INTO statistics
SELECT 'n' || lower(hex(player)), game, contract, declared, deals, won, net FROM old_statistics;

-- The model has changed, so ratings start afresh and are then worked out again from the deals.
CREATE TABLE ratings (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    points REAL NOT NULL,
    rating INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

INSERT INTO ratings
SELECT 'n' || lower(hex(player)), game, name, 1000, 1000, deals FROM old_ratings;

-- How much usually changes hands in a rated deal under these rules.
CREATE TABLE stakes (
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    mean_square REAL NOT NULL,
    deals INTEGER NOT NULL,
    PRIMARY KEY (game, rules)
) WITHOUT ROWID;

-- Whom each player does not want to read. `names` has spaces between them.
CREATE TABLE mutes (
    player TEXT PRIMARY KEY,
    names TEXT NOT NULL
) WITHOUT ROWID;

-- The tokens that the ban of a name has voided, so that a resume is told of the ban.
CREATE TABLE banned_tokens (
    token_hash TEXT PRIMARY KEY,
    name_key TEXT NOT NULL
) WITHOUT ROWID;

-- Finished matches. The columns before `private` repeat what a list shows of the record.
CREATE TABLE matches (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    ended INTEGER NOT NULL,
    game TEXT NOT NULL,
    preset TEXT NOT NULL,
    deals INTEGER NOT NULL,
    stake TEXT NOT NULL,
    totals TEXT NOT NULL,
    private INTEGER NOT NULL,
    record BLOB NOT NULL -- JSON, compressed with zlib
);

CREATE TABLE players_matches (
    player TEXT NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (player, serial)
) WITHOUT ROWID;

-- No table's number is to recur. Closed tables left none behind, so the count goes on well above
-- the open ones and the number of deals. The second number is that of the last bot.
INSERT INTO settings SELECT 'issued', ((highest / 1000 + 1) * 1000) || ' 0' FROM (
    SELECT sum(number) AS highest FROM (
        SELECT max(CAST(id AS INTEGER)) AS number FROM tables WHERE id NOT GLOB '*[^0-9]*'
        UNION ALL SELECT max(serial) FROM deals
        UNION ALL SELECT 0 FROM old_sessions
    )
) WHERE highest IS NOT NULL;

DROP TABLE old_sessions;
DROP TABLE old_accounts;
DROP TABLE old_keys;
DROP TABLE old_players_deals;
DROP TABLE old_statistics;
DROP TABLE old_ratings;

CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX guests_by_key ON guest_keys (name_key, key);
CREATE INDEX deals_players ON players_deals (serial);
CREATE INDEX matches_players ON players_matches (serial);
CREATE INDEX matches_by_end ON matches (ended);
CREATE INDEX leaderboard ON ratings (game, rating DESC, deals DESC, name);

-- The deals of tables that share their cards. They are sealed until `opened_groups` has the group.
-- `cards` is the deal's id up to the dot. `held` and `declarers` are JSON.
CREATE TABLE grouped_deals (
    serial INTEGER PRIMARY KEY,
    group_name TEXT NOT NULL,
    open_to_players INTEGER NOT NULL,
    cards TEXT NOT NULL,
    table_id TEXT NOT NULL,
    held TEXT NOT NULL,
    declarers TEXT NOT NULL
);

CREATE INDEX deals_by_group ON grouped_deals (group_name, cards);

CREATE TABLE grouped_matches (
    serial INTEGER PRIMARY KEY,
    group_name TEXT NOT NULL,
    open_to_players INTEGER NOT NULL
);

CREATE TABLE opened_groups (
    group_name TEXT PRIMARY KEY
) WITHOUT ROWID;

-- Each person's part in a sealed deal. It moves into `statistics` when the group is opened.
CREATE TABLE sealed_shares (
    group_name TEXT NOT NULL,
    player TEXT NOT NULL,
    cards TEXT NOT NULL,
    deal TEXT NOT NULL,
    game TEXT NOT NULL,
    contract TEXT NOT NULL,
    declared INTEGER NOT NULL,
    net INTEGER NOT NULL,
    PRIMARY KEY (group_name, player, cards, deal)
) WITHOUT ROWID;

-- `position` keeps the order in which a tournament's parts were first saved.
CREATE TABLE tournament_parts (
    tournament TEXT NOT NULL,
    part TEXT NOT NULL,
    position INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (tournament, part)
);

CREATE INDEX parts_in_order ON tournament_parts (tournament, position);

CREATE TABLE running_tournaments (
    tournament TEXT PRIMARY KEY
) WITHOUT ROWID;

CREATE TABLE finished_tournaments (
    tournament TEXT PRIMARY KEY,
    ended INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    winner TEXT NOT NULL,
    organiser TEXT NOT NULL,
    private INTEGER NOT NULL
) WITHOUT ROWID;

CREATE INDEX tournaments_by_end ON finished_tournaments (ended, tournament);

CREATE TABLE players_tournaments (
    player TEXT NOT NULL,
    tournament TEXT NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (player, tournament)
) WITHOUT ROWID;

CREATE INDEX tournaments_players ON players_tournaments (tournament);

-- The daily deals. `day` counts days since 1970, and `bot_nets` is a JSON list.
CREATE TABLE days (
    day INTEGER NOT NULL,
    game TEXT NOT NULL,
    group_name TEXT NOT NULL,
    secret TEXT NOT NULL,
    bot_nets TEXT,
    PRIMARY KEY (day, game)
) WITHOUT ROWID;

-- `deals` is a JSON list of [deal's id, net].
CREATE TABLE daily_results (
    player TEXT NOT NULL,
    day INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    deals TEXT NOT NULL,
    total INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    PRIMARY KEY (player, day, game)
) WITHOUT ROWID;

CREATE INDEX daily_standings ON daily_results (day, game, finished, total DESC, name);

-- Streaks are counted from these, which outlast the results that are deleted for their age.
CREATE TABLE finished_days (
    player TEXT NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
