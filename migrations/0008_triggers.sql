-- A built scoreboard is kept until its contest's `standings_version` rises, or a new attempt or upload arrives. These
-- triggers raise it on every other change to what standings are built from, whichever program makes the change.

CREATE TRIGGER standings_follow_rules AFTER UPDATE OF round ON contests BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = NEW.id;
END;

CREATE TRIGGER standings_follow_names AFTER UPDATE OF login, name ON users
WHEN (OLD.login, OLD.name) IS NOT (NEW.login COLLATE BINARY, NEW.name) BEGIN
    UPDATE contests SET standings_version = standings_version + 1
    WHERE EXISTS (SELECT 1 FROM entries WHERE contest_id = contests.id AND user_id = NEW.id);
END;

CREATE TRIGGER standings_follow_new_entries AFTER INSERT ON entries BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = NEW.contest_id;
END;
CREATE TRIGGER standings_follow_changed_entries AFTER UPDATE ON entries BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id IN (OLD.contest_id, NEW.contest_id);
END;
CREATE TRIGGER standings_follow_deleted_entries AFTER DELETE ON entries BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = OLD.contest_id;
END;

CREATE TRIGGER standings_follow_new_tests AFTER INSERT ON contest_tests BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = NEW.contest_id;
END;
CREATE TRIGGER standings_follow_changed_tests AFTER UPDATE ON contest_tests BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id IN (OLD.contest_id, NEW.contest_id);
END;
CREATE TRIGGER standings_follow_deleted_tests AFTER DELETE ON contest_tests BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = OLD.contest_id;
END;

CREATE TRIGGER standings_follow_changed_attempts AFTER UPDATE ON attempts BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id IN (OLD.contest_id, NEW.contest_id);
END;
CREATE TRIGGER standings_follow_deleted_attempts AFTER DELETE ON attempts BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = OLD.contest_id;
END;

-- It names its columns because a diagnosis is added to most wrong uploads later, and changes no standings.
CREATE TRIGGER standings_follow_changed_submissions
AFTER UPDATE OF verdict, ends_attempt, is_struck, received_at, attempt_id, contest_id ON submissions BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id IN (OLD.contest_id, NEW.contest_id);
END;
CREATE TRIGGER standings_follow_deleted_submissions AFTER DELETE ON submissions BEGIN
    UPDATE contests SET standings_version = standings_version + 1 WHERE id = OLD.contest_id;
END;

-- A server caches rows of the tables below, and empties its cache whenever it finds a new stamp.

ALTER TABLE settings RENAME COLUMN edition TO cache_stamp;

-- It names its columns because every upload without an account adds to `anonymous_bytes`.
CREATE TRIGGER cache_follows_settings AFTER UPDATE OF is_registration_open, is_practice_open ON settings
BEGIN UPDATE settings SET cache_stamp = random(); END;

-- Every attempt adds a dataset or finds its own unchanged, and neither touches a cached row.
CREATE TRIGGER cache_follows_datasets AFTER UPDATE ON datasets
WHEN (OLD.input_id, OLD.expected_fingerprint, OLD.cases) IS NOT (NEW.input_id, NEW.expected_fingerprint, NEW.cases)
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_users AFTER INSERT ON users
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_users AFTER UPDATE ON users
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_users AFTER DELETE ON users
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_credentials AFTER INSERT ON credentials
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_credentials AFTER UPDATE ON credentials
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_credentials AFTER DELETE ON credentials
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_problems AFTER INSERT ON problems
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_problems AFTER UPDATE ON problems
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_problems AFTER DELETE ON problems
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_statements AFTER INSERT ON statements
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_statements AFTER UPDATE ON statements
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_statements AFTER DELETE ON statements
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_test_groups AFTER INSERT ON test_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_test_groups AFTER UPDATE ON test_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_test_groups AFTER DELETE ON test_groups
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_tests AFTER INSERT ON tests
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_tests AFTER UPDATE ON tests
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_tests AFTER DELETE ON tests
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_revisions AFTER INSERT ON revisions
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_revisions AFTER UPDATE ON revisions
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_revisions AFTER DELETE ON revisions
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_contests AFTER INSERT ON contests
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_contests AFTER UPDATE ON contests
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_contests AFTER DELETE ON contests
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_contest_problems AFTER INSERT ON contest_problems
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_contest_problems AFTER UPDATE ON contest_problems
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_contest_problems AFTER DELETE ON contest_problems
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_entries AFTER INSERT ON entries
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_entries AFTER UPDATE ON entries
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_entries AFTER DELETE ON entries
BEGIN UPDATE settings SET cache_stamp = random(); END;

CREATE TRIGGER cache_follows_new_announcements AFTER INSERT ON announcements
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_announcements AFTER UPDATE ON announcements
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_announcements AFTER DELETE ON announcements
BEGIN UPDATE settings SET cache_stamp = random(); END;
