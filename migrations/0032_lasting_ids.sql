-- Caches know these rows by id, so the id of a deleted one must never come back. SQLite sees to that from now on.
-- AUTOINCREMENT changes nothing on the disk, so it is written into the schema in place of copying the tables.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, 'INTEGER PRIMARY KEY,', 'INTEGER PRIMARY KEY AUTOINCREMENT,')
WHERE type = 'table' AND name IN ('contests', 'datasets', 'revisions', 'versions');
PRAGMA writable_schema = RESET;

INSERT INTO sqlite_sequence (name, seq)
SELECT 'contests', max(last_deleted_contest_id, (SELECT coalesce(max(id), 0) FROM contests)) FROM settings
UNION ALL SELECT 'datasets', max(last_deleted_dataset_id, (SELECT coalesce(max(id), 0) FROM datasets)) FROM settings
UNION ALL SELECT 'revisions', max(last_deleted_revision_id, (SELECT coalesce(max(id), 0) FROM revisions)) FROM settings
UNION ALL SELECT 'versions', max(last_deleted_version_id, (SELECT coalesce(max(id), 0) FROM versions)) FROM settings;

ALTER TABLE settings DROP COLUMN last_deleted_contest_id;
ALTER TABLE settings DROP COLUMN last_deleted_dataset_id;
ALTER TABLE settings DROP COLUMN last_deleted_revision_id;
ALTER TABLE settings DROP COLUMN last_deleted_version_id;
