-- The code with which people can join a group, while it has one.
CREATE TABLE invitations (
    group_id    INTEGER PRIMARY KEY REFERENCES user_groups ON DELETE CASCADE,
    code        TEXT    NOT NULL UNIQUE,
    expires_at  INTEGER NOT NULL,
    places_left INTEGER NOT NULL
) STRICT;
