-- A login emptied the server's cache, so a hall that logged in kept it empty. Neither change needs that: a credential
-- that does not exist is never cached, and logging in reads its failures, lock and time from the table.

DROP TRIGGER cache_follows_new_credentials;

DROP TRIGGER cache_follows_changed_users;
CREATE TRIGGER cache_follows_changed_users AFTER UPDATE ON users
WHEN (OLD.id, OLD.login, OLD.name, OLD.role, OLD.password_hash, OLD.is_disabled)
    IS NOT (NEW.id, NEW.login COLLATE BINARY, NEW.name, NEW.role, NEW.password_hash, NEW.is_disabled)
BEGIN UPDATE settings SET cache_stamp = random(); END;

-- Deleting a dataset checks that no row points to it, and read these tables whole for each.

CREATE INDEX submissions_by_dataset ON submissions (dataset_id);
CREATE INDEX past_verdicts_by_dataset ON past_verdicts (dataset_id);
CREATE INDEX spare_inputs_by_dataset ON spare_inputs (dataset_id);
