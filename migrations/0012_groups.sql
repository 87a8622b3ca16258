-- A class, a school or a region.
CREATE TABLE user_groups (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT    NOT NULL UNIQUE COLLATE NOCASE,
    is_archived INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE memberships (
    group_id   INTEGER NOT NULL REFERENCES user_groups,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    is_teacher INTEGER NOT NULL,
    PRIMARY KEY (group_id, user_id)
) STRICT;
CREATE INDEX memberships_by_user ON memberships (user_id);

CREATE TABLE contest_groups (
    contest_id INTEGER NOT NULL REFERENCES contests,
    group_id   INTEGER NOT NULL REFERENCES user_groups,
    PRIMARY KEY (contest_id, group_id)
) STRICT;
CREATE INDEX contest_groups_by_group ON contest_groups (group_id);

-- Whether the entry follows from a membership, and ends with it.
ALTER TABLE entries ADD COLUMN is_by_group INTEGER NOT NULL DEFAULT 0;
CREATE INDEX entries_by_user ON entries (user_id);
CREATE INDEX entries_by_name ON entries (contest_id) WHERE NOT is_by_group;

-- These are apart from the round, which is read with every attempt.
ALTER TABLE contests ADD COLUMN description TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD COLUMN description_html TEXT NOT NULL DEFAULT '';

-- What a teacher has written beside a pupil's work.
CREATE TABLE assessments (
    contest_id INTEGER NOT NULL REFERENCES contests,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    -- NULL leaves the mark to the judge.
    points     INTEGER,
    reason     TEXT    NOT NULL,
    comment    TEXT    NOT NULL,
    PRIMARY KEY (contest_id, user_id)
) STRICT;
CREATE INDEX assessments_by_user ON assessments (user_id);

-- A teacher is shown whose files were lately set aside.
ALTER TABLE batches ADD COLUMN sent_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX batches_by_user ON batches (user_id, sent_at);

CREATE TRIGGER cache_follows_new_user_groups AFTER INSERT ON user_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_user_groups AFTER UPDATE ON user_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_user_groups AFTER DELETE ON user_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_memberships AFTER INSERT ON memberships
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_memberships AFTER UPDATE ON memberships
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_memberships AFTER DELETE ON memberships
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_contest_groups AFTER INSERT ON contest_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_contest_groups AFTER UPDATE ON contest_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_contest_groups AFTER DELETE ON contest_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;
