-- Ids are never used again, so nothing of an erased person can pass to another.
CREATE TABLE users (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    login         TEXT    NOT NULL UNIQUE COLLATE NOCASE,
    name          TEXT    NOT NULL,
    role          TEXT    NOT NULL CHECK (role IN ('contestant', 'setter', 'admin')),
    password_hash TEXT    NOT NULL,
    is_disabled   INTEGER NOT NULL DEFAULT 0,
    last_login_at INTEGER,
    failed_logins INTEGER NOT NULL DEFAULT 0,
    locked_until  INTEGER
) STRICT;

-- Browser sessions, which expire, and API tokens, which do not. Only a digest of the secret is kept.
CREATE TABLE credentials (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    digest     BLOB    NOT NULL UNIQUE,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    created_at INTEGER NOT NULL,
    expires_at INTEGER
) STRICT;
CREATE INDEX credentials_by_user ON credentials (user_id);

CREATE TABLE settings (
    id                   INTEGER PRIMARY KEY CHECK (id = 1),
    is_registration_open INTEGER NOT NULL DEFAULT 0,
    is_practice_open     INTEGER NOT NULL DEFAULT 1,
    -- What uploads without an account take up.
    anonymous_bytes      INTEGER NOT NULL DEFAULT 0,
    -- Drawn anew on each change to accounts, problems and contests, so that a server knows when to read them again.
    edition              INTEGER NOT NULL DEFAULT 0,
    -- Contest inputs derive from it.
    secret               BLOB    NOT NULL
) STRICT;
INSERT INTO settings (id, secret) VALUES (1, randomblob(32));

-- People are named by id alone, so that erasing one leaves no trace here.
CREATE TABLE audit (
    id         INTEGER PRIMARY KEY,
    at         INTEGER NOT NULL,
    -- NULL for the command line.
    actor_id   INTEGER,
    subject_id INTEGER,
    action     TEXT    NOT NULL
) STRICT;

ALTER TABLE submissions ADD COLUMN user_id INTEGER REFERENCES users ON DELETE CASCADE;
CREATE INDEX submissions_by_user ON submissions (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX submissions_by_upload ON submissions (upload_id, user_id);
CREATE INDEX submissions_by_diagnosis ON submissions (diagnosis) WHERE diagnosis IS NOT NULL;
CREATE INDEX submissions_diagnosed ON submissions (id) WHERE diagnosis IS NOT NULL AND user_id IS NOT NULL;
