-- An announcement for the pupils of one group alone.
ALTER TABLE news ADD COLUMN group_id INTEGER REFERENCES user_groups;
