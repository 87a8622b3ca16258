-- An archived problem is out of the library, and stays for the contests that played it.
ALTER TABLE problems ADD COLUMN is_archived INTEGER NOT NULL DEFAULT 0;

-- A running server remembers answers and programs by these ids, so those of a deleted problem are never used again.
ALTER TABLE settings ADD COLUMN last_deleted_revision_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN last_deleted_version_id INTEGER NOT NULL DEFAULT 0;
