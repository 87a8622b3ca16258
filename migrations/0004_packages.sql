-- An imported problem's statement files. Contestants can fetch only the public ones.
CREATE TABLE attachments (
    problem_id INTEGER NOT NULL REFERENCES problems,
    name       TEXT    NOT NULL,
    blob_id    INTEGER NOT NULL REFERENCES blobs,
    is_public  INTEGER NOT NULL,
    PRIMARY KEY (problem_id, name)
) STRICT;

-- Several answers sent at once.
CREATE TABLE batches (
    public_id TEXT    NOT NULL PRIMARY KEY,
    user_id   INTEGER REFERENCES users ON DELETE CASCADE,
    -- JSON: which file went to which test and submission.
    batch     TEXT    NOT NULL
) STRICT;
