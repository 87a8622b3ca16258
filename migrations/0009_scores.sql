-- JSON: how the test turns a result into points, and how its group combines its tests. The default is all or nothing.
ALTER TABLE revisions ADD COLUMN scoring TEXT NOT NULL DEFAULT '{}';

-- Both repeat parts of the JSON report. Points are never stored, since anyone's better answer can change them.
ALTER TABLE submissions ADD COLUMN credit REAL;
ALTER TABLE submissions ADD COLUMN objective REAL;
CREATE INDEX submissions_by_objective ON submissions (test_id, contest_id, objective) WHERE objective IS NOT NULL;

DROP TRIGGER standings_follow_changed_submissions;
-- It names its columns because a diagnosis is added to most wrong uploads later, and changes no standings.
CREATE TRIGGER standings_follow_changed_submissions
AFTER UPDATE OF verdict, credit, objective, ends_attempt, is_struck, received_at, attempt_id, contest_id ON submissions BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id IN (OLD.contest_id, NEW.contest_id);
END;
