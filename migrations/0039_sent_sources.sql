-- Each answer that came with a source. Joined answers share that of the first.
CREATE VIEW sent_sources AS
SELECT a.id, a.user_id, a.contest_id, a.test_id, a.received_at, a.verdict, a.credit, a.objective, u.login, u.name, p.slug,
    t.is_sample, first.public_id, first.source_id, coalesce(first.source_name, '') AS file_name,
    a.ends_attempt AND NOT a.is_struck AND a.verdict IN ('accepted', 'partial')
        AND NOT EXISTS (SELECT 1 FROM submissions WHERE hand_in_id = a.hand_in_id AND verdict != 'accepted') AS has_earned
FROM answers a CROSS JOIN submissions first ON first.id = a.hand_in CROSS JOIN users u ON u.id = a.user_id
CROSS JOIN tests t ON t.id = a.test_id CROSS JOIN problems p ON p.id = t.problem_id
WHERE first.source_id IS NOT NULL;
