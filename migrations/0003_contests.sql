CREATE TABLE contests (
    id                INTEGER PRIMARY KEY,
    slug              TEXT    NOT NULL UNIQUE,
    -- JSON: the rules, extra time and the freeze. The two times below repeat it, for queries.
    round             TEXT    NOT NULL,
    starts_at         INTEGER NOT NULL,
    closes_at         INTEGER NOT NULL,
    -- Counts the changes, other than new attempts and uploads, that a scoreboard must follow.
    standings_version INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE contest_problems (
    problem_id INTEGER NOT NULL REFERENCES problems,
    contest_id INTEGER NOT NULL REFERENCES contests,
    PRIMARY KEY (problem_id, contest_id)
) STRICT;

-- Follows the problems' tests until the contest starts, and never changes after.
CREATE TABLE contest_tests (
    contest_id  INTEGER NOT NULL REFERENCES contests,
    test_id     INTEGER NOT NULL REFERENCES tests,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    group_id    INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    is_sample   INTEGER NOT NULL,
    PRIMARY KEY (contest_id, test_id)
) STRICT;

CREATE TABLE entries (
    contest_id INTEGER NOT NULL REFERENCES contests,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    extra_ms   INTEGER NOT NULL DEFAULT 0,
    is_struck  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (contest_id, user_id)
) STRICT;

CREATE TABLE attempts (
    id            INTEGER PRIMARY KEY,
    public_id     TEXT    NOT NULL UNIQUE,
    user_id       INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    contest_id    INTEGER NOT NULL REFERENCES contests,
    test_id       INTEGER NOT NULL REFERENCES tests,
    number        INTEGER NOT NULL,
    revision_id   INTEGER NOT NULL REFERENCES revisions,
    dataset_id    INTEGER NOT NULL REFERENCES datasets,
    -- Whether no other attempt has this input.
    is_personal   INTEGER NOT NULL,
    started_at    INTEGER NOT NULL,
    timer_ends_at INTEGER,
    UNIQUE (user_id, contest_id, test_id, number)
) STRICT;
CREATE INDEX attempts_by_contest ON attempts (contest_id);
CREATE INDEX attempts_by_dataset ON attempts (dataset_id);
CREATE INDEX attempts_shared ON attempts (contest_id, test_id) WHERE NOT is_personal;

CREATE TABLE announcements (
    id         INTEGER PRIMARY KEY,
    contest_id INTEGER NOT NULL REFERENCES contests,
    at         INTEGER NOT NULL,
    text       TEXT    NOT NULL
) STRICT;

CREATE INDEX announcements_by_contest ON announcements (contest_id);

ALTER TABLE submissions ADD COLUMN contest_id INTEGER REFERENCES contests;
ALTER TABLE submissions ADD COLUMN attempt_id INTEGER REFERENCES attempts ON DELETE CASCADE;
-- Set on the one upload that ended its attempt.
ALTER TABLE submissions ADD COLUMN ends_attempt INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN source_id INTEGER REFERENCES blobs;
ALTER TABLE submissions ADD COLUMN source_name TEXT;
ALTER TABLE submissions ADD COLUMN is_struck INTEGER NOT NULL DEFAULT 0;
-- Whose personal input it is the right answer to.
ALTER TABLE submissions ADD COLUMN copied_from INTEGER;
CREATE INDEX submissions_by_contest ON submissions (contest_id) WHERE contest_id IS NOT NULL;
CREATE INDEX submissions_by_contest_and_test ON submissions (contest_id, test_id) WHERE contest_id IS NOT NULL;
CREATE INDEX submissions_by_contest_and_verdict ON submissions (contest_id, verdict) WHERE contest_id IS NOT NULL;
CREATE INDEX submissions_by_attempt ON submissions (attempt_id) WHERE attempt_id IS NOT NULL;
CREATE UNIQUE INDEX submissions_ending_attempt ON submissions (attempt_id) WHERE ends_attempt;
CREATE INDEX submissions_by_source ON submissions (source_id) WHERE source_id IS NOT NULL;
CREATE INDEX submissions_copied ON submissions (id) WHERE copied_from IS NOT NULL;
