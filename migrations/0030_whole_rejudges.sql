-- A rejudge is one commit now. One that was decided and then cut off is finished here, and any other has changed nothing.
CREATE TEMP TABLE steps AS
SELECT st.*, at, regrade -> '$.report' AS new_report, regrade ->> '$.report.verdict' AS new_verdict
FROM rejudge_steps st JOIN rejudges r ON r.id = rejudge_id WHERE state = 'decided';

UPDATE contest_tests SET revision_id = steps.revision_id FROM steps
WHERE submission_id IS NULL AND contest_tests.revision_id = old_revision_id;
UPDATE revisions SET dataset_id = steps.dataset_id FROM steps
WHERE submission_id IS NULL AND (revisions.id, revisions.id, revisions.dataset_id) = (old_revision_id, revision_id, old_dataset_id);
UPDATE attempts SET revision_id = steps.revision_id, dataset_id = steps.dataset_id FROM steps
WHERE submission_id IS NULL AND (attempts.revision_id, attempts.dataset_id) = (old_revision_id, old_dataset_id);

DELETE FROM steps WHERE NOT EXISTS (
    SELECT 1 FROM submissions s WHERE s.id = submission_id AND NOT is_overruled
        AND (s.revision_id, s.dataset_id, s.verdict) = (old_revision_id, old_dataset_id, regrade ->> '$.old_verdict')
);
INSERT INTO past_verdicts (submission_id, dataset_id, verdict, report, replaced_at)
SELECT s.id, s.dataset_id, verdict, report, at FROM steps JOIN submissions s ON s.id = submission_id;
UPDATE submissions SET revision_id = steps.revision_id, dataset_id = steps.dataset_id, verdict = new_verdict,
    report = new_report, diagnosis = new_report ->> '$.diagnosis', credit = new_report ->> '$.credit',
    objective = new_report ->> '$.objective',
    awaits_diagnosis = new_verdict IN ('wrong_answer', 'partial') AND new_report ->> '$.diagnosis' IS NULL
FROM steps WHERE submissions.id = submission_id;

-- The best graded answer ends each of those attempts.
CREATE TEMP TABLE graded AS
SELECT s.id, row_number() OVER (
    PARTITION BY attempt_id
    ORDER BY verdict = 'accepted' AND NOT is_struck DESC, iif(r.scoring ->> '$.measure' = 'lowest', -objective, objective) DESC,
        iif(verdict = 'partial' AND NOT is_struck, credit, 0) DESC, ends_attempt DESC, s.id
) AS place
FROM submissions s JOIN revisions r ON r.id = s.revision_id
WHERE verdict IN ('accepted', 'partial', 'wrong_answer')
    AND attempt_id IN (SELECT attempt_id FROM steps JOIN submissions ON submissions.id = submission_id);
UPDATE submissions SET ends_attempt = false WHERE id IN (SELECT id FROM graded WHERE place > 1);
UPDATE submissions SET ends_attempt = true WHERE id IN (SELECT id FROM graded WHERE place = 1);

DROP TABLE graded;
DROP TABLE steps;
DROP TABLE rejudge_steps;
DROP TABLE rejudges;
