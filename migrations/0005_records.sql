-- Extra time is a list of grants in the round. An attempt notes how many there were when it began,
-- since only later ones lengthen its timer. Timers that were stored hold their extra time already.
UPDATE contests SET round = json_set(round, '$.extra_time', json((
    SELECT json_group_array(json_object('contestant', user_id, 'at', round ->> '$.rules.start', 'milliseconds', extra_ms))
    FROM (SELECT NULL AS user_id, round ->> '$.extra_for_all_ms' AS extra_ms
          UNION ALL SELECT user_id, extra_ms FROM entries WHERE contest_id = contests.id)
    WHERE extra_ms > 0
)));
ALTER TABLE entries DROP COLUMN extra_ms;
ALTER TABLE attempts ADD COLUMN grants_before INTEGER NOT NULL DEFAULT 0;
UPDATE attempts SET grants_before = (SELECT json_array_length(round, '$.extra_time') FROM contests WHERE id = contest_id);

UPDATE contests SET round = json_set(round, '$.unfrozen_at', strftime('%Y-%m-%dT%H:%M:%SZ', closes_at / 1000, 'unixepoch'))
WHERE round ->> '$.is_unfrozen';

-- Whether the contest plays the data that was hidden, so that its end may make that data public.
ALTER TABLE contest_problems ADD COLUMN reveals INTEGER NOT NULL DEFAULT 0;
UPDATE contest_problems SET reveals = coalesce(
    (SELECT closes_at FROM contests WHERE id = contest_id) > (SELECT hidden_since FROM problems WHERE id = problem_id),
    false
);

-- A wrong upload whose hint is still to be worked out.
ALTER TABLE submissions ADD COLUMN awaits_diagnosis INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET awaits_diagnosis = true WHERE contest_id IS NOT NULL AND verdict = 'wrong_answer' AND diagnosis IS NULL;
CREATE INDEX submissions_awaiting_diagnosis ON submissions (id) WHERE awaits_diagnosis;

-- Disabling an account ends its sessions.
DELETE FROM credentials WHERE expires_at IS NOT NULL AND user_id IN (SELECT id FROM users WHERE is_disabled);
