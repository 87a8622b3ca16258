-- One version of a problem's programs. Never changed, so that an old upload keeps its checker.
CREATE TABLE versions (
    id         INTEGER PRIMARY KEY,
    digest     BLOB    NOT NULL UNIQUE,
    -- JSON: which file is which part, how cases are laid out, the hints and the limits.
    definition TEXT    NOT NULL
) STRICT;

CREATE TABLE version_files (
    version_id INTEGER NOT NULL REFERENCES versions,
    path       TEXT    NOT NULL,
    blob_id    INTEGER NOT NULL REFERENCES blobs,
    PRIMARY KEY (version_id, path)
) STRICT;
CREATE INDEX version_files_by_blob ON version_files (blob_id);

-- NULL for a built-in problem, and for one that has no programs.
ALTER TABLE problems ADD COLUMN version_id INTEGER REFERENCES versions;
ALTER TABLE revisions ADD COLUMN version_id INTEGER REFERENCES versions;

-- JSON: where each case lies in the input, with its tags.
ALTER TABLE datasets ADD COLUMN case_marks TEXT;
CREATE INDEX datasets_by_input_fingerprint ON datasets (input_fingerprint);

-- JSON: the fingerprint of what each known mistake prints for this input.
CREATE TABLE mistake_outputs (
    dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    version_id INTEGER NOT NULL REFERENCES versions,
    outputs    TEXT    NOT NULL,
    PRIMARY KEY (dataset_id, version_id)
) STRICT;

-- How many numbers of a test's secret sequence of seeds have been given out.
CREATE TABLE seed_counters (
    test_id INTEGER PRIMARY KEY REFERENCES tests,
    drawn   INTEGER NOT NULL
) STRICT;

-- Inputs that were made ahead, and that nobody has taken yet.
CREATE TABLE spare_inputs (
    id          INTEGER PRIMARY KEY,
    contest_id  INTEGER NOT NULL REFERENCES contests,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    dataset_id  INTEGER NOT NULL REFERENCES datasets,
    -- What its data takes up in this file.
    bytes       INTEGER NOT NULL
) STRICT;
CREATE INDEX spare_inputs_by_test ON spare_inputs (contest_id, revision_id, bytes);

-- The latest failure to make an input for a revision of a test.
CREATE TABLE input_faults (
    revision_id INTEGER PRIMARY KEY REFERENCES revisions,
    at          INTEGER NOT NULL,
    -- JSON: a message.
    account     TEXT    NOT NULL
) STRICT;
