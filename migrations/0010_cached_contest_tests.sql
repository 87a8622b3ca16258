-- A server caches the tests that a contest has fixed.
CREATE TRIGGER cache_follows_new_contest_tests AFTER INSERT ON contest_tests
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_contest_tests AFTER UPDATE ON contest_tests
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_contest_tests AFTER DELETE ON contest_tests
BEGIN UPDATE settings SET cache_stamp = random(); END;
