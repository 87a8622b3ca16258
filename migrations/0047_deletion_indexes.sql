-- SQLite looks for the rows that point to each row it deletes. Without these, deleting a problem reads every upload and
-- attempt of the site once for each of its tests.
CREATE INDEX submissions_by_revision ON submissions (revision_id);
CREATE INDEX attempts_by_revision ON attempts (revision_id);
CREATE INDEX attempts_by_test ON attempts (test_id, contest_id, number);
CREATE INDEX fixed_tests_by_revision ON fixed_tests (revision_id);
CREATE INDEX fixed_tests_by_test ON fixed_tests (test_id);
CREATE INDEX spare_inputs_by_revision ON spare_inputs (revision_id);
CREATE INDEX tests_by_group ON tests (group_id);
