-- Times are milliseconds since 1970, in UTC. Points are millionths.

-- Large values, stored once and compressed with zstd. The digest is the SHA-256 of the plain bytes.
CREATE TABLE blobs (
    id     INTEGER PRIMARY KEY,
    digest BLOB    NOT NULL UNIQUE,
    size   INTEGER NOT NULL,
    packed BLOB    NOT NULL
) STRICT;

CREATE TABLE problems (
    id           INTEGER PRIMARY KEY,
    slug         TEXT    NOT NULL UNIQUE,
    origin       TEXT    NOT NULL,
    is_builtin   INTEGER NOT NULL,
    -- From then until its next contest starts.
    hidden_since INTEGER
) STRICT;

CREATE TABLE statements (
    problem_id     INTEGER NOT NULL REFERENCES problems,
    language       TEXT    NOT NULL,
    title          TEXT    NOT NULL,
    html           TEXT    NOT NULL,
    editorial_html TEXT,
    PRIMARY KEY (problem_id, language)
) STRICT;

-- An input with its expected output. Never changed. A fingerprint ignores spacing and letter case.
CREATE TABLE datasets (
    id                   INTEGER PRIMARY KEY,
    input_id             INTEGER NOT NULL REFERENCES blobs,
    expected_id          INTEGER NOT NULL REFERENCES blobs,
    input_fingerprint    BLOB    NOT NULL,
    expected_fingerprint BLOB    NOT NULL,
    cases                INTEGER,
    UNIQUE (input_id, expected_id)
) STRICT;
CREATE INDEX datasets_by_answer ON datasets (expected_fingerprint);
CREATE INDEX datasets_by_expected ON datasets (expected_id);

-- A group's points are won when all its tests are.
CREATE TABLE test_groups (
    id         INTEGER PRIMARY KEY,
    problem_id INTEGER NOT NULL REFERENCES problems,
    name       TEXT    NOT NULL,
    points     INTEGER NOT NULL,
    UNIQUE (problem_id, name)
) STRICT;

CREATE TABLE tests (
    id          INTEGER PRIMARY KEY,
    problem_id  INTEGER NOT NULL REFERENCES problems,
    group_id    INTEGER NOT NULL REFERENCES test_groups,
    name        TEXT    NOT NULL,
    position    INTEGER NOT NULL,
    is_sample   INTEGER NOT NULL,
    is_retired  INTEGER NOT NULL DEFAULT 0,
    UNIQUE (problem_id, name)
) STRICT;

-- A test's current revision is its highest.
CREATE TABLE revisions (
    id         INTEGER PRIMARY KEY,
    test_id    INTEGER NOT NULL REFERENCES tests,
    number     INTEGER NOT NULL,
    dataset_id INTEGER NOT NULL REFERENCES datasets,
    -- The default validator's flags, parted by spaces.
    comparison TEXT    NOT NULL,
    -- JSON: how to generate inputs like this one, if they can be.
    recipe     TEXT,
    -- What made it. `reseed` replaces only its own.
    keeper     TEXT    NOT NULL CHECK (keeper IN ('seed', 'setter', 'package')),
    -- The command that reproduces it, or where else it came from.
    source     TEXT    NOT NULL,
    author     TEXT    NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (test_id, number)
) STRICT;
CREATE INDEX revisions_by_dataset ON revisions (dataset_id);

-- With its current verdict. `verdict` and `diagnosis` repeat parts of the JSON report, for lists.
CREATE TABLE submissions (
    id          INTEGER PRIMARY KEY,
    public_id   TEXT    NOT NULL UNIQUE,
    test_id     INTEGER NOT NULL REFERENCES tests,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    dataset_id  INTEGER NOT NULL REFERENCES datasets,
    upload_id   INTEGER NOT NULL REFERENCES blobs,
    file_name   TEXT,
    received_at INTEGER NOT NULL,
    verdict     TEXT    NOT NULL,
    diagnosis   TEXT,
    report      TEXT    NOT NULL
) STRICT;
CREATE INDEX submissions_by_test ON submissions (test_id);
CREATE INDEX submissions_by_verdict ON submissions (verdict);
CREATE INDEX submissions_by_test_and_verdict ON submissions (test_id, verdict);

CREATE TABLE past_verdicts (
    id            INTEGER PRIMARY KEY,
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    dataset_id    INTEGER NOT NULL REFERENCES datasets,
    verdict       TEXT    NOT NULL,
    report        TEXT    NOT NULL,
    replaced_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX past_verdicts_by_submission ON past_verdicts (submission_id);
