-- What a director has changed in a round that had begun. A row says all that is needed to take the change back.
CREATE TABLE repairs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    contest_id INTEGER NOT NULL REFERENCES contests,
    -- The one contestant whom it is about, if any.
    user_id    INTEGER REFERENCES users ON DELETE CASCADE,
    at         INTEGER NOT NULL,
    -- JSON.
    change     TEXT    NOT NULL,
    reason     TEXT    NOT NULL,
    undone_at  INTEGER
) STRICT;
CREATE INDEX repairs_by_contest ON repairs (contest_id);
CREATE INDEX repairs_by_user ON repairs (user_id) WHERE user_id IS NOT NULL;

ALTER TABLE contest_tests ADD COLUMN is_void INTEGER NOT NULL DEFAULT 0;
-- The repair that replaced the input of this attempt, and that struck this upload with it.
ALTER TABLE attempts ADD COLUMN voided_by INTEGER;
ALTER TABLE submissions ADD COLUMN struck_by INTEGER;
-- Its verdict is the jury's, and a rejudge leaves it alone.
ALTER TABLE submissions ADD COLUMN is_overruled INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER standings_follow_new_repairs AFTER INSERT ON repairs BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = NEW.contest_id;
END;
CREATE TRIGGER standings_follow_changed_repairs AFTER UPDATE ON repairs BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = NEW.contest_id;
END;
