-- Each use of such a session moves its `expires_at` on.
ALTER TABLE credentials ADD COLUMN ends_when_idle INTEGER NOT NULL DEFAULT 0;

-- The server puts a renewed session into its cache itself, so that a hall at work does not keep the cache empty.
DROP TRIGGER cache_follows_changed_credentials;
CREATE TRIGGER cache_follows_changed_credentials AFTER UPDATE ON credentials
WHEN (OLD.digest, OLD.user_id, OLD.ends_when_idle) IS NOT (NEW.digest, NEW.user_id, NEW.ends_when_idle)
  OR (NEW.expires_at >= OLD.expires_at) IS NOT true
BEGIN UPDATE settings SET cache_stamp = random(); END;
