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
