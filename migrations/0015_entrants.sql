-- An unofficial entrant is on the board, and has no rank.
ALTER TABLE entries ADD COLUMN is_unofficial INTEGER NOT NULL DEFAULT 0;

-- A running server remembers standings and answers by these ids, so none is given out twice.
ALTER TABLE settings ADD COLUMN last_deleted_contest_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN last_deleted_dataset_id INTEGER NOT NULL DEFAULT 0;

-- Standings name each entrant's groups.
CREATE TRIGGER standings_follow_new_memberships AFTER INSERT ON memberships BEGIN
    UPDATE contests SET standings_version = standings_version + 1
    WHERE id IN (SELECT contest_id FROM entries WHERE user_id = NEW.user_id);
END;
CREATE TRIGGER standings_follow_deleted_memberships AFTER DELETE ON memberships BEGIN
    UPDATE contests SET standings_version = standings_version + 1
    WHERE id IN (SELECT contest_id FROM entries WHERE user_id = OLD.user_id);
END;
CREATE TRIGGER standings_follow_changed_groups AFTER UPDATE ON user_groups BEGIN
    UPDATE contests SET standings_version = standings_version + 1;
END;
