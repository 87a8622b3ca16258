-- Wrong passwords are counted by where they come from, so that a classmate locks out only themselves.
CREATE TABLE login_failures (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    -- The digest of a known browser, or else an address.
    source  TEXT    NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (user_id, source)
) STRICT, WITHOUT ROWID;

-- The browsers in which an account has logged in.
CREATE TABLE known_browsers (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    digest  TEXT    NOT NULL,
    last_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, digest)
) STRICT, WITHOUT ROWID;
