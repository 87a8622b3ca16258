-- In bytes as stored, which is compressed.
ALTER TABLE settings ADD COLUMN account_budget INTEGER NOT NULL DEFAULT 268435456;
-- Its file was deleted to free space, and an empty one stands in its place. Its verdict is final.
ALTER TABLE submissions ADD COLUMN is_freed INTEGER NOT NULL DEFAULT 0;
