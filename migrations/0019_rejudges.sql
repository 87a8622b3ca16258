-- A rejudge may change more rows than one short transaction can. So it writes its steps down first, where they change
-- nothing, and is then decided in a single commit. From then on any process takes the steps that are left.
CREATE TABLE rejudges (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    slug   TEXT    NOT NULL,
    -- 'planned', 'decided' or 'abandoned'.
    state  TEXT    NOT NULL,
    -- When it was planned, and then when it was decided.
    at     INTEGER NOT NULL
) STRICT;

-- A step without a submission points all that was issued with the old data at the new.
CREATE TABLE rejudge_steps (
    id              INTEGER PRIMARY KEY,
    rejudge_id      INTEGER NOT NULL REFERENCES rejudges,
    old_revision_id INTEGER NOT NULL,
    old_dataset_id  INTEGER NOT NULL,
    revision_id     INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    dataset_id      INTEGER NOT NULL REFERENCES datasets,
    submission_id   INTEGER REFERENCES submissions ON DELETE CASCADE,
    -- JSON: the submission's old verdict and its new report.
    regrade         TEXT
) STRICT;
CREATE INDEX rejudge_steps_by_rejudge ON rejudge_steps (rejudge_id);
CREATE INDEX rejudge_steps_by_dataset ON rejudge_steps (dataset_id);
CREATE INDEX rejudge_steps_by_submission ON rejudge_steps (submission_id);

-- The attempts on a shared input are moved a few at a time, and those that have moved must not be read again.
DROP INDEX attempts_by_dataset;
CREATE INDEX attempts_by_dataset ON attempts (dataset_id, revision_id);
