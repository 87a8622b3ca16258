-- A problem's folder as it was at one import or save. One that is not whole has only the title and the pages.
CREATE TABLE editions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    digest BLOB NOT NULL,
    is_whole INTEGER NOT NULL,
    saved_by INTEGER REFERENCES users ON DELETE SET NULL,
    saved_at INTEGER NOT NULL
) STRICT;
CREATE INDEX editions_by_problem ON editions (problem_id);

CREATE TABLE edition_files (
    edition_id INTEGER NOT NULL REFERENCES editions ON DELETE CASCADE,
    path TEXT NOT NULL,
    blob_id INTEGER NOT NULL REFERENCES blobs,
    PRIMARY KEY (edition_id, path)
) STRICT, WITHOUT ROWID;
CREATE INDEX edition_files_by_blob ON edition_files (blob_id);

-- It is NULL where the problem was last stored from something else than a problem folder.
ALTER TABLE problems ADD COLUMN edition_id INTEGER;
-- The teacher whose problem it is. The staff's problems have none.
ALTER TABLE problems ADD COLUMN author_id INTEGER REFERENCES users ON DELETE SET NULL;
-- Its programs run only in the sandbox, even after its author's account is gone.
ALTER TABLE problems ADD COLUMN is_by_teacher INTEGER NOT NULL DEFAULT false;

-- Unfinished work on a problem. That on a new one has no edition to start from.
CREATE TABLE problem_drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    base_id INTEGER REFERENCES editions ON DELETE CASCADE,
    is_whole INTEGER NOT NULL,
    -- It then has no files, and stands for the edition that it became, so that a tab which is still open can go on.
    is_saved INTEGER NOT NULL DEFAULT false,
    title TEXT NOT NULL,
    kept_at INTEGER NOT NULL
) STRICT;

CREATE TABLE problem_draft_files (
    draft_id INTEGER NOT NULL REFERENCES problem_drafts ON DELETE CASCADE,
    path TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (draft_id, path)
) STRICT;

-- An admin has agreed to run programs on a system that cannot confine them.
ALTER TABLE settings ADD COLUMN allows_unconfined INTEGER NOT NULL DEFAULT false;
