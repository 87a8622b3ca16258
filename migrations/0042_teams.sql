-- A team plays as an account that nobody can log in to, so attempts, tries, timers and questions need no second owner.
ALTER TABLE users ADD COLUMN team_name TEXT;
ALTER TABLE users ADD COLUMN team_in INTEGER REFERENCES contests ON DELETE CASCADE;
CREATE INDEX teams_by_contest ON users (team_in) WHERE team_in IS NOT NULL;

-- A member keeps an entry of their own, which leads to the team's.
ALTER TABLE entries ADD COLUMN team_id INTEGER REFERENCES users ON DELETE SET NULL;
CREATE INDEX entries_by_team ON entries (team_id) WHERE team_id IS NOT NULL;

-- The member who sent a team's upload.
ALTER TABLE submissions ADD COLUMN sender_id INTEGER REFERENCES users ON DELETE SET NULL;
CREATE INDEX submissions_by_sender ON submissions (sender_id) WHERE sender_id IS NOT NULL;

DROP VIEW entry_states;
CREATE VIEW entry_states AS
SELECT own.contest_id, own.user_id AS account_id, own.has_left, own.joined_at, e.user_id, e.is_struck, e.is_unofficial,
    iif(json_extract(round, '$.rules.window_ms') IS NULL, NULL, closes_at) AS windows_close_at,
    json_extract(round, '$.is_end_missed') IS 1 AS is_end_missed
FROM entries own CROSS JOIN entries e ON e.contest_id = own.contest_id AND e.user_id = coalesce(own.team_id, own.user_id)
CROSS JOIN contests c ON c.id = own.contest_id;

DROP VIEW submission_details;
CREATE VIEW submission_details AS
SELECT s.*, b.size AS upload_size, u.login, u.name, c.login AS copied_from_login, a.public_id AS attempt_public_id,
    json_type(s.report, '$.patterns') IS NOT NULL AS has_patterns,
    (SELECT repair_id FROM void_attempts WHERE attempt_id = s.attempt_id) AS struck_by,
    (SELECT login FROM users WHERE id = s.sender_id) AS sender
FROM submissions s JOIN blobs b ON b.id = s.upload_id
LEFT JOIN users u ON u.id = s.user_id LEFT JOIN users c ON c.id = s.copied_from LEFT JOIN attempts a ON a.id = s.attempt_id;
