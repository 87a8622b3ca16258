-- What was done, as a message in JSON that each reader gets in their own language. `action` keeps the English, which
-- is all that older entries have.
ALTER TABLE audit ADD COLUMN message TEXT;
