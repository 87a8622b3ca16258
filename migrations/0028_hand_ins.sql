-- The answers to joined tests name the first answer of their hand-in. Any other answer is a hand-in by itself.
ALTER TABLE submissions ADD COLUMN hand_in_id INTEGER;
CREATE INDEX submissions_by_hand_in ON submissions (hand_in_id) WHERE hand_in_id IS NOT NULL;

-- Those that are stored were sent at one moment.
CREATE TEMP TABLE joined AS
SELECT s.id, s.verdict, s.is_struck, ct.is_void, s.user_id, s.contest_id, t.problem_id, a.number,
    min(s.id) OVER (PARTITION BY s.user_id, s.contest_id, t.problem_id, a.number, s.received_at) AS hand_in_id
FROM contests c JOIN submissions s ON s.contest_id = c.id JOIN attempts a ON a.id = s.attempt_id
JOIN tests t ON t.id = s.test_id JOIN contest_tests ct ON (ct.contest_id, ct.test_id) = (c.id, t.id)
WHERE c.round ->> '$.rules.has_one_verdict' AND ct.points > 0 AND NOT ct.is_sample;
UPDATE submissions SET hand_in_id = joined.hand_in_id FROM joined WHERE joined.id = submissions.id;

-- Where a rejudge has graded several hand-ins to the same attempts, the files of the one that counted end them.
CREATE TEMP TABLE rivals AS
SELECT hand_in_id, count(*) OVER same_attempts AS count, row_number() OVER (
    same_attempts ORDER BY min(verdict IN ('accepted', 'partial', 'wrong_answer') OR is_void) DESC,
        max(is_struck AND NOT is_void), max(verdict != 'accepted' AND NOT is_void), hand_in_id
) AS place
FROM joined GROUP BY hand_in_id HAVING max(verdict IN ('accepted', 'partial', 'wrong_answer'))
WINDOW same_attempts AS (PARTITION BY user_id, contest_id, problem_id, number);
UPDATE submissions SET ends_attempt = false WHERE hand_in_id IN (SELECT hand_in_id FROM rivals WHERE count > 1);
UPDATE OR IGNORE submissions SET ends_attempt = verdict IN ('accepted', 'partial', 'wrong_answer')
WHERE hand_in_id IN (SELECT hand_in_id FROM rivals WHERE count > 1 AND place = 1);

DROP TABLE rivals;
DROP TABLE joined;

-- What scoring knows of an answer.
CREATE VIEW answers AS
SELECT s.id, s.public_id, coalesce(s.hand_in_id, s.id) AS hand_in, s.hand_in_id, s.user_id, s.contest_id, s.attempt_id,
    s.test_id, s.revision_id, s.dataset_id, s.upload_id, s.received_at, s.verdict, s.credit, s.objective, s.is_struck,
    (SELECT size FROM blobs WHERE id = s.upload_id) AS upload_size, s.ends_attempt, s.is_overruled OR s.is_freed AS is_final,
    EXISTS (SELECT 1 FROM past_verdicts WHERE submission_id = s.id AND verdict = 'unjudged') AS was_unjudged
FROM submissions s;
