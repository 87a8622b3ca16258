-- A hint that staff or a teacher gave in the browser: for one output to one input, or for whatever a wrong program prints.
-- Ids are never used again, since reports name them.
CREATE TABLE taught_hints (
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    problem_id         INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    author_id          INTEGER REFERENCES users ON DELETE SET NULL,
    hint               TEXT    NOT NULL,
    -- The name of the test, or of the program's file.
    subject            TEXT    NOT NULL,
    input_fingerprint  BLOB,
    output_fingerprint BLOB,
    source             BLOB,
    UNIQUE (problem_id, input_fingerprint, output_fingerprint),
    CHECK ((source IS NULL) = (input_fingerprint IS NOT NULL AND output_fingerprint IS NOT NULL))
) STRICT;
CREATE INDEX taught_hints_by_author ON taught_hints (author_id);

CREATE TRIGGER cache_follows_new_taught_hints AFTER INSERT ON taught_hints
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_taught_hints AFTER UPDATE ON taught_hints
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_taught_hints AFTER DELETE ON taught_hints
BEGIN UPDATE settings SET cache_stamp = random(); END;
