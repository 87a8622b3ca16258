-- When each contestant pressed Start, in a round with a window. It outlives their entry, so enrolling again gives no new time.
CREATE TABLE window_starts (
    contest_id INTEGER NOT NULL REFERENCES contests,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    started_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, contest_id)
) STRICT;
CREATE INDEX window_starts_by_contest ON window_starts (contest_id, started_at);

-- A missing row is never cached, so a hall that starts at once does not empty the cache.
CREATE TRIGGER cache_follows_changed_window_starts AFTER UPDATE ON window_starts
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_window_starts AFTER DELETE ON window_starts
BEGIN UPDATE settings SET cache_stamp = random(); END;
