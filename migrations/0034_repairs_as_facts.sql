-- A repair rewrites nothing. What it does stands beside what was played, and views lay the repairs that stand over that.
DROP VIEW plays;
DROP VIEW attempt_states;
DROP VIEW attempt_endings;
DROP VIEW answers;
DROP VIEW submission_details;

-- A round's tests as they were when it began.
ALTER TABLE contest_tests RENAME TO fixed_tests;

-- What a repair makes of one test. It says nothing of what it leaves as it is.
CREATE TABLE test_repairs (
    contest_id  INTEGER NOT NULL,
    test_id     INTEGER NOT NULL,
    repair_id   INTEGER NOT NULL REFERENCES repairs ON DELETE CASCADE,
    is_void     INTEGER NOT NULL,
    points      INTEGER,
    revision_id INTEGER REFERENCES revisions,
    PRIMARY KEY (contest_id, test_id, repair_id)
) STRICT, WITHOUT ROWID;

-- The attempts that a repair voids while it stands, and those that are void once it has been taken back.
CREATE TABLE voidings (
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    repair_id  INTEGER NOT NULL REFERENCES repairs ON DELETE CASCADE,
    is_by_undo INTEGER NOT NULL,
    PRIMARY KEY (attempt_id, repair_id, is_by_undo)
) STRICT, WITHOUT ROWID;
CREATE INDEX voidings_by_repair ON voidings (repair_id);

CREATE TEMP TABLE touched AS
SELECT t.contest_id, t.test_id, r.id AS repair_id, change ->> 'kind' AS kind, change ->> 'before' AS before,
    change ->> 'after' AS after, t.revision_id AS revision_now,
    r.id = min(r.id) OVER same AS is_first, r.id = max(r.id) OVER same AS is_last
FROM repairs r JOIN fixed_tests t ON t.contest_id = r.contest_id
    AND (t.test_id = change ->> 'test' OR t.group_id = change ->> 'group')
WHERE undone_at IS NULL
WINDOW same AS (PARTITION BY t.contest_id, t.test_id, change ->> 'kind');

-- A rejudge may have corrected the revision that the last replacement chose. Points are written as a decimal number.
INSERT INTO test_repairs
SELECT contest_id, test_id, repair_id, kind = 'void', iif(kind = 'points', CAST(round(after * 1e6) AS INTEGER), NULL),
    iif(kind = 'replace', iif(is_last, revision_now, after), NULL)
FROM touched;
UPDATE fixed_tests SET points = CAST(round(before * 1e6) AS INTEGER) FROM touched
WHERE (fixed_tests.contest_id, fixed_tests.test_id) = (touched.contest_id, touched.test_id) AND kind = 'points' AND is_first;
UPDATE fixed_tests SET revision_id = before FROM touched
WHERE (fixed_tests.contest_id, fixed_tests.test_id) = (touched.contest_id, touched.test_id) AND kind = 'replace' AND is_first;
DROP TABLE touched;

INSERT INTO voidings SELECT a.id, r.id, undone_at IS NOT NULL FROM attempts a JOIN repairs r ON r.id = voided_by;
UPDATE submissions SET is_struck = false WHERE struck_by IS NOT NULL;
ALTER TABLE fixed_tests DROP COLUMN is_void;
ALTER TABLE attempts DROP COLUMN voided_by;
ALTER TABLE submissions DROP COLUMN struck_by;

CREATE TRIGGER cache_follows_new_repairs AFTER INSERT ON repairs
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_repairs AFTER UPDATE ON repairs
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_repairs AFTER DELETE ON repairs
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_new_test_repairs AFTER INSERT ON test_repairs
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_test_repairs AFTER UPDATE ON test_repairs
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_test_repairs AFTER DELETE ON test_repairs
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER standings_follow_corrected_repairs AFTER UPDATE ON test_repairs BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = NEW.contest_id;
END;

CREATE VIEW standing_test_repairs AS
SELECT t.* FROM test_repairs t CROSS JOIN repairs r ON r.id = repair_id WHERE undone_at IS NULL;

-- A round's tests as they are played now.
CREATE VIEW contest_tests AS
SELECT contest_id, test_id, group_id, position, is_sample,
    coalesce((SELECT points FROM standing_test_repairs
              WHERE (contest_id, test_id) = (f.contest_id, f.test_id) AND points IS NOT NULL
              ORDER BY repair_id DESC), f.points) AS points,
    coalesce((SELECT revision_id FROM standing_test_repairs
              WHERE (contest_id, test_id) = (f.contest_id, f.test_id) AND revision_id IS NOT NULL
              ORDER BY repair_id DESC), f.revision_id) AS revision_id,
    EXISTS (SELECT 1 FROM standing_test_repairs WHERE (contest_id, test_id) = (f.contest_id, f.test_id) AND is_void) AS is_void
FROM fixed_tests f;

CREATE VIEW void_attempts AS
SELECT attempt_id, repair_id FROM voidings CROSS JOIN repairs r ON r.id = repair_id WHERE is_by_undo = (undone_at IS NOT NULL);

-- An attempt with all that ends it: its counting upload, its owner's window, its successor and a repair.
CREATE VIEW attempt_endings AS
SELECT a.*, s.id AS submission_id, s.received_at, s.verdict, s.credit, s.objective, s.is_struck,
    w.started_at AS window_started_at, n.started_at AS next_started_at, n.grants_before AS next_grants_before,
    s.id IS NULL AND EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id AND +verdict = 'waiting') AS is_waiting,
    (SELECT repair_id FROM void_attempts WHERE attempt_id = a.id) AS voided_by
FROM attempts a
LEFT JOIN submissions s ON s.attempt_id = a.id AND s.ends_attempt
LEFT JOIN window_starts w ON (w.user_id, w.contest_id) = (a.user_id, a.contest_id)
LEFT JOIN attempts n ON (n.user_id, n.contest_id, n.test_id, n.number) = (a.user_id, a.contest_id, a.test_id, a.number + 1);

CREATE VIEW attempt_states AS
SELECT a.*, c.round, ct.is_sample, ct.points > 0 AND NOT ct.is_sample AS is_scored,
    ct.is_void OR a.voided_by IS NOT NULL AS is_void,
    EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id) AS has_uploads
FROM attempt_endings a CROSS JOIN contests c ON c.id = a.contest_id
CROSS JOIN contest_tests ct ON ct.contest_id = a.contest_id AND ct.test_id = a.test_id;

-- What standings are made of.
CREATE VIEW plays AS
SELECT id AS attempt_id, submission_id, contest_id, user_id, test_id, number, started_at, timer_ends_at, grants_before,
    window_started_at, next_started_at, next_grants_before, received_at, verdict, credit, objective, is_struck, is_waiting
FROM attempt_endings WHERE voided_by IS NULL;

-- Here an answer to a void attempt is struck, as one is that the jury has struck.
CREATE VIEW answers AS
SELECT s.id, s.public_id, coalesce(s.hand_in_id, s.id) AS hand_in, s.hand_in_id, s.user_id, s.contest_id, s.attempt_id,
    s.test_id, s.revision_id, s.dataset_id, s.upload_id, s.received_at, s.verdict, s.credit, s.objective,
    s.is_struck OR EXISTS (SELECT 1 FROM void_attempts WHERE attempt_id = s.attempt_id) AS is_struck,
    (SELECT size FROM blobs WHERE id = s.upload_id) AS upload_size, s.ends_attempt, s.is_overruled OR s.is_freed AS is_final,
    EXISTS (SELECT 1 FROM past_verdicts WHERE submission_id = s.id AND verdict = 'unjudged') AS was_unjudged
FROM submissions s;

CREATE VIEW submission_details AS
SELECT s.*, b.size AS upload_size, u.login, u.name, c.login AS copied_from_login, a.public_id AS attempt_public_id,
    json_type(s.report, '$.patterns') IS NOT NULL AS has_patterns,
    (SELECT repair_id FROM void_attempts WHERE attempt_id = s.attempt_id) AS struck_by
FROM submissions s JOIN blobs b ON b.id = s.upload_id
LEFT JOIN users u ON u.id = s.user_id LEFT JOIN users c ON c.id = s.copied_from LEFT JOIN attempts a ON a.id = s.attempt_id;
