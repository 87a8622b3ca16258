-- The statements of the tests that wait for another, as a JSON object by their titles.
ALTER TABLE statements ADD COLUMN parts TEXT NOT NULL DEFAULT '{}';
