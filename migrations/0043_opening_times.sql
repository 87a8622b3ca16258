-- A problem's sitting starts when it opens, which may be after its round.
DROP VIEW sittings;
CREATE VIEW sittings AS
SELECT p.id AS problem_id, p.slug, hidden_since, is_archived, (SELECT NOT is_practice_open FROM settings) AS needs_account,
    c.id AS contest, coalesce(
        CAST(round(1000 * unixepoch(json_extract(round, '$.rules.opens."' || p.slug || '"'), 'subsec')) AS INTEGER), starts_at, 0
    ) AS starts_at,
    coalesce(closes_at, 0) AS closes_at, reveals IS 1 AS reveals,
    json_extract(round, '$.rules.has_one_verdict') IS 1 AS has_one_verdict,
    json_extract(round, '$.rules.window_ms') IS NOT NULL AS has_windows,
    json_extract(round, '$.is_end_missed') IS 1 AS is_end_missed,
    json_extract(round, '$.rules.is_private') IS 1 AS is_private,
    json_extract(round, '$.rules.kind') IS 'homework' AS is_homework
FROM problems p LEFT JOIN contest_problems ON problem_id = p.id LEFT JOIN contests c ON c.id = contest_id;
