-- The browsers and tokens that have played for an entrant or were refused, in a round that minds where it is played.
CREATE TABLE devices (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    contest_id  INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id     INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    digest      BLOB    NOT NULL,
    is_token    INTEGER NOT NULL,
    -- From where it first played, or was last refused.
    address     TEXT    NOT NULL,
    -- A second address from which a token has played. Unlike a browser, it is easily passed on.
    moved_to    TEXT,
    first_at    INTEGER NOT NULL,
    -- At most one of an entrant's does.
    plays       INTEGER NOT NULL DEFAULT false,
    -- When staff released it. It may then play from any network.
    released_at INTEGER,
    -- Since when it has been refused.
    refused_at  INTEGER,
    UNIQUE (user_id, contest_id, digest)
) STRICT;
CREATE INDEX devices_by_contest ON devices (contest_id, refused_at);

-- Only the device that plays is cached, so the first of each entrant outdates nothing when a whole hall begins.
CREATE TRIGGER cache_follows_changed_devices AFTER UPDATE OF plays, released_at, refused_at, moved_to ON devices WHEN OLD.plays
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_devices AFTER DELETE ON devices WHEN OLD.plays
BEGIN UPDATE settings SET cache_stamp = random(); END;
