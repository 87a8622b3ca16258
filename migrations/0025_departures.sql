-- A pupil who has left a group keeps a row in its gradebook.
CREATE TABLE departures (
    group_id INTEGER NOT NULL REFERENCES user_groups,
    user_id  INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    left_at  INTEGER NOT NULL,
    PRIMARY KEY (group_id, user_id)
) STRICT;
CREATE INDEX departures_by_user ON departures (user_id);

-- Such an entry is still ranked and marked, and gives no right to the round.
ALTER TABLE entries ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
-- Set where the pupil came to a group that had the round already.
ALTER TABLE entries ADD COLUMN joined_at INTEGER;
