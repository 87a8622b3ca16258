-- Set until a server has seen the round's last deadline pass. One that starts later finds that the end was missed.
ALTER TABLE contests ADD COLUMN awaits_end INTEGER NOT NULL DEFAULT 0;
