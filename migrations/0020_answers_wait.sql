-- An answer for everyone that is given once a round has opened waits for each reader's own start.
UPDATE news SET reaches_waiting = false
WHERE kind = 'answer' AND user_id IS NULL AND at >= (SELECT starts_at FROM contests WHERE id = contest_id);
