-- What several queries select alike stands here once, so that each query is whole and the build can check it.
-- A view must parse in SQLite 3.37, or an admin's own tools could not open the file at all. So none has `->>`.

-- An attempt with all that ends it: its counting upload, its owner's window and its successor.
CREATE VIEW attempt_endings AS
SELECT a.*, s.id AS submission_id, s.received_at, s.verdict, s.credit, s.objective, s.is_struck,
    w.started_at AS window_started_at, n.started_at AS next_started_at, n.grants_before AS next_grants_before,
    s.id IS NULL AND EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id AND +verdict = 'waiting') AS is_waiting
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

CREATE VIEW contests_with_groups AS
SELECT c.*, (
    SELECT json_group_array(json_object('id', id, 'name', name, 'is_archived', json(iif(is_archived, 'true', 'false'))))
    FROM (SELECT g.* FROM contest_groups JOIN user_groups g ON g.id = group_id WHERE contest_id = c.id ORDER BY g.id)
) AS "groups"
FROM contests c;

CREATE VIEW entry_states AS
SELECT e.*, iif(json_extract(round, '$.rules.window_ms') IS NULL, NULL, closes_at) AS windows_close_at,
    json_extract(round, '$.is_end_missed') IS 1 AS is_end_missed
FROM entries e CROSS JOIN contests c ON c.id = contest_id;

-- A test at each of its revisions.
CREATE VIEW test_revisions AS
SELECT t.*, p.slug, p.is_builtin, g.name AS "group", g.points, r.id AS revision_id, r.number AS revision, r.dataset_id,
    r.comparison, r.scoring, r.recipe, r.version_id, r.keeper, r.source, r.author, r.created_at, d.cases,
    d.expected_fingerprint, b.size AS input_size
FROM problems p JOIN tests t ON t.problem_id = p.id JOIN test_groups g ON g.id = t.group_id
JOIN revisions r ON r.test_id = t.id JOIN datasets d ON d.id = r.dataset_id JOIN blobs b ON b.id = d.input_id;

CREATE VIEW current_tests AS
SELECT * FROM test_revisions t WHERE revision = (SELECT max(number) FROM revisions WHERE test_id = t.id);

-- A problem with each of its rounds, or with none.
CREATE VIEW sittings AS
SELECT p.id AS problem_id, p.slug, hidden_since, is_archived, (SELECT NOT is_practice_open FROM settings) AS needs_account,
    c.id AS contest, coalesce(starts_at, 0) AS starts_at, coalesce(closes_at, 0) AS closes_at, reveals IS 1 AS reveals,
    json_extract(round, '$.rules.has_one_verdict') IS 1 AS has_one_verdict,
    json_extract(round, '$.rules.window_ms') IS NOT NULL AS has_windows,
    json_extract(round, '$.is_end_missed') IS 1 AS is_end_missed,
    json_extract(round, '$.rules.is_private') IS 1 AS is_private,
    json_extract(round, '$.rules.kind') IS 'homework' AS is_homework
FROM problems p LEFT JOIN contest_problems ON problem_id = p.id LEFT JOIN contests c ON c.id = contest_id;

CREATE VIEW submission_details AS
SELECT s.*, b.size AS upload_size, u.login, u.name, c.login AS copied_from_login, a.public_id AS attempt_public_id,
    json_type(s.report, '$.patterns') IS NOT NULL AS has_patterns
FROM submissions s JOIN blobs b ON b.id = s.upload_id
LEFT JOIN users u ON u.id = s.user_id LEFT JOIN users c ON c.id = s.copied_from LEFT JOIN attempts a ON a.id = s.attempt_id;

-- Those that earned nothing, and whose files may be freed. Where a round hides which files are wrong, their loss would tell.
CREATE VIEW worthless_uploads AS
SELECT s.id, s.user_id, s.contest_id, s.upload_id, length(b.packed) AS bytes FROM submissions s JOIN blobs b ON b.id = s.upload_id
WHERE +s.verdict IN ('wrong_answer', 'rejected', 'late') AND NOT (s.verdict = 'wrong_answer' AND EXISTS (
    SELECT 1 FROM contests
    WHERE id = s.contest_id
        AND (json_extract(round, '$.rules.feedback') = 'none' OR json_extract(round, '$.rules.has_one_verdict'))
));

CREATE VIEW asked_questions AS SELECT q.*, login, name FROM questions q JOIN users ON users.id = user_id;

-- The log had each line in English too, which is all that the first release stored. Those lines become messages.
UPDATE audit SET message = json_object('id', 'verbatim', 'args', json_patch(json_object('text', action), json_object('slug', (
    SELECT slug FROM contests WHERE instr(action, slug || ': ') = 1 OR instr(action, 'the contest ' || slug || ':')
))))
WHERE message IS NULL;
ALTER TABLE audit DROP COLUMN action;

CREATE VIEW audit_entries AS
SELECT audit.*, actor.login AS actor_login, subject.login AS subject_login
FROM audit LEFT JOIN users actor ON actor.id = actor_id LEFT JOIN users subject ON subject.id = subject_id;
