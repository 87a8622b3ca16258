-- Those that earned nothing, and whose files may be freed. Where a round hides which files are wrong, their loss would tell.
DROP VIEW worthless_uploads;
CREATE VIEW worthless_uploads AS
SELECT s.id, s.user_id, s.contest_id, s.upload_id, length(b.packed) AS bytes FROM submissions s JOIN blobs b ON b.id = s.upload_id
WHERE +s.verdict IN ('wrong_answer', 'rejected', 'late') AND NOT (s.verdict = 'wrong_answer' AND EXISTS (
    SELECT 1 FROM contests WHERE id = s.contest_id AND (
        json_extract(round, '$.rules.feedback') = 'none' OR json_extract(round, '$.rules.has_one_verdict')
        OR s.hand_in_id IS NOT NULL AND NOT json_extract(round, '$.rules.has_personal_inputs')
    )
));
