-- Whose wrong program it is, if a teacher made it a known mistake. It runs only in the sandbox, and goes with its writer.
ALTER TABLE taught_hints ADD COLUMN pupil_id INTEGER REFERENCES users ON DELETE CASCADE;

-- A hint on an upload, or else a comment on a round, that its pupil has not seen yet.
CREATE TABLE nudges (
    user_id       INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    contest_id    INTEGER REFERENCES contests ON DELETE CASCADE,
    submission_id INTEGER REFERENCES submissions ON DELETE CASCADE,
    hint_id       INTEGER REFERENCES taught_hints ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX nudges_by_user ON nudges (user_id, coalesce(contest_id, 0), coalesce(submission_id, 0));
CREATE INDEX nudges_by_submission ON nudges (submission_id);

CREATE TRIGGER cache_follows_new_nudges AFTER INSERT ON nudges
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_nudges AFTER UPDATE ON nudges
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_nudges AFTER DELETE ON nudges
BEGIN UPDATE settings SET cache_stamp = random(); END;
