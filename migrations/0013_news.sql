-- What contestants ask during a round.
CREATE TABLE questions (
    id          INTEGER PRIMARY KEY,
    contest_id  INTEGER NOT NULL REFERENCES contests,
    user_id     INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    -- The slug of the problem that it is about, if any.
    problem     TEXT,
    text        TEXT    NOT NULL,
    asked_at    INTEGER NOT NULL,
    -- JSON: a message, so that a stock reply is read in each reader's language.
    answer      TEXT,
    is_for_all  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX questions_by_contest ON questions (contest_id);
CREATE INDEX questions_by_user ON questions (user_id, contest_id);
CREATE INDEX questions_unanswered ON questions (contest_id) WHERE answer IS NULL;

-- All that a round's pages tell their readers. Ids only grow, since a browser remembers the last that it has shown.
CREATE TABLE news (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    contest_id      INTEGER NOT NULL REFERENCES contests,
    -- NULL for everyone.
    user_id         INTEGER REFERENCES users ON DELETE CASCADE,
    at              INTEGER NOT NULL,
    kind            TEXT    NOT NULL,
    -- JSON: a message.
    message         TEXT    NOT NULL,
    -- The page that it is about.
    link            TEXT,
    question_id     INTEGER REFERENCES questions ON DELETE CASCADE,
    -- It gives nothing away about the problems, so those who have not started may read it.
    reaches_waiting INTEGER NOT NULL
) STRICT;
CREATE INDEX news_by_reader ON news (user_id, contest_id);
CREATE INDEX news_by_question ON news (question_id) WHERE question_id IS NOT NULL;

INSERT INTO news (contest_id, at, kind, message, reaches_waiting)
SELECT contest_id, at, 'announcement', json_object('id', 'verbatim', 'args', json_object('text', text)), true
FROM announcements ORDER BY id;
DROP TABLE announcements;

CREATE TRIGGER cache_follows_new_news AFTER INSERT ON news
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_changed_news AFTER UPDATE ON news
BEGIN UPDATE settings SET cache_stamp = random(); END;
CREATE TRIGGER cache_follows_deleted_news AFTER DELETE ON news
BEGIN UPDATE settings SET cache_stamp = random(); END;
