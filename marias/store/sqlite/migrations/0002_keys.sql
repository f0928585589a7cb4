-- The SSH keys that log in to an account, in the order in which they were tied.
CREATE TABLE keys (
    player TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    UNIQUE (player, fingerprint)
);

-- The one key that brings a guest back, for as long as the session lasts.
ALTER TABLE sessions ADD COLUMN guest_key TEXT;
