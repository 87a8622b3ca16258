-- A server holds slips and previews in memory, and learns here whom it must forget, whichever process erased them.
CREATE TABLE erasures (
    user_id INTEGER PRIMARY KEY
) STRICT;

CREATE TRIGGER cache_follows_new_erasures AFTER INSERT ON erasures
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_erasures AFTER UPDATE ON erasures
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_erasures AFTER DELETE ON erasures
BEGIN UPDATE settings SET cache_stamp = random(); END;
