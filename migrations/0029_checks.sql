-- An answer that needs a checker is stored as 'waiting'. Its verdict gets the next of these numbers in its round, by which
-- standings catch up with it as they do with a new upload. Reading them all anew for each verdict would cost too much.
ALTER TABLE submissions ADD COLUMN check_number INTEGER;
CREATE INDEX submissions_by_check ON submissions (contest_id, check_number) WHERE check_number IS NOT NULL;

DROP TRIGGER standings_follow_changed_submissions;
CREATE TRIGGER standings_follow_changed_submissions
AFTER UPDATE OF verdict, credit, objective, ends_attempt, is_struck, received_at, attempt_id, contest_id ON submissions
WHEN OLD.verdict != 'waiting' BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id IN (OLD.contest_id, NEW.contest_id);
END;
